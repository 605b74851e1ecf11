"""The situational effects that a player can switch on, which puts them in the totals."""

from dataclasses import replace
from typing import Literal, NamedTuple

from .effects import HASTE, hastes
from .profile import Profile
from .stat import SituationalModifier


class EffectSwitch(NamedTuple):
    key: str
    modifiers: tuple[SituationalModifier, ...]
    on: bool

    @property
    def name(self) -> str:
        return self.modifiers[0].label

    @property
    def when(self) -> str:
        return self.modifiers[0].when

    @property
    def label(self) -> str:
        return f"{self.name}: {self.when}"

    @property
    def kind(self) -> Literal["pace", "weapon", "effect"]:
        """A weapon's is for a row with nothing in hand, since a known weapon settles it."""
        trigger = self.modifiers[0].trigger
        return (
            "pace"
            if self.key.startswith(HASTE)
            else "weapon"
            if trigger and trigger.attack == "boosted"
            else "effect"
        )


def effect_switches(profile: Profile) -> list[EffectSwitch]:
    """Leaves out what an attack or a blow settles by itself."""
    off = profile.under(replace(profile.active, switches=frozenset()))
    groups: dict[str, list[SituationalModifier]] = {}
    for modifier in (*off.situational(), *hastes(off)):
        if modifier.switch:
            groups.setdefault(modifier.switch, []).append(modifier)
    return [EffectSwitch(key, tuple(each), key in profile.active.switches) for key, each in groups.items()]
