"""The switches of one attack, as Combat hands them to the tracker."""

from typing import Any, NamedTuple, Protocol, runtime_checkable

from tangent_builder.combat.resolution.scenario import Situation


class AttackSetup(NamedTuple):
    attacker: str
    target: str
    """Each is the key of an entrant."""
    attack: str
    situation: Situation
    target_switches: dict[str, Any]


@runtime_checkable
class TakesSetup(Protocol):
    def start_from(self, setup: AttackSetup) -> None: ...
