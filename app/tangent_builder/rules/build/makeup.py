"""What a companion, a vehicle or an NPC has in place of a species and backgrounds."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Literal, NamedTuple

from tangent_builder.character.model import CompanionKind
from tangent_builder.dice.dice import Dice
from tangent_builder.rulebook.schema.backgrounds import Species
from tangent_builder.rulebook.schema.mechanics import Effect

from .holdings import Holding
from .possessions import Possession

if TYPE_CHECKING:
    from tangent_builder.rules.evaluation import Evaluation
    from tangent_builder.rules.stats.formulas import Formula
    from tangent_builder.rules.stats.profile import Profile


class GivenEffects(NamedTuple):
    key: str
    label: str
    effects: tuple[Effect, ...]


@dataclass(frozen=True, eq=False)
class Makeup:
    """What a companion, vehicle or NPC has in place of a species and backgrounds."""

    kind: CompanionKind | Literal["npc"]
    owner: Evaluation | None
    """None for an NPC."""
    body: Species
    shows: Callable[[str], bool]
    """Whether it has the stat with this key."""
    formulas: Mapping[str, Formula]
    """By the key of a stat, in place of a character's."""
    ranks: Mapping[str, int] = field(default_factory=dict)
    holdings: tuple[Holding, ...] = ()
    possessions: tuple[Possession, ...] = ()
    effects: tuple[GivenEffects, ...] = ()
    size_bp: int = 0
    final_dice: bool = False
    """Size changes neither the dice nor the ranges of what it is born with."""
    waived: frozenset[str] = frozenset()
    """The features whose prerequisites are ignored."""
    kit_filled: frozenset[str | None] = frozenset()
    """The slots of the owner's starting kit that are taken."""
    operator: Callable[[str], Profile | None] | None = None
    """For a vehicle: whose abilities a skill is used with."""
    overrides: Mapping[str, int] = field(default_factory=dict)
    damage_overrides: Mapping[str, Dice] = field(default_factory=dict)
    """For an NPC: what the GM has set, by key."""
    minion: bool = False
