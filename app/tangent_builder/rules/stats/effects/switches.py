"""The situational effects, stances and attack options that a player can switch on."""

from dataclasses import replace
from typing import Literal, NamedTuple

from tangent_builder.rules.stats.profile import Profile
from tangent_builder.rules.stats.stat import SituationalModifier

from .active import FLYING
from .applied import HASTE, hastes
from .extras import stance_text
from .stances import HeldStance, held_stances, most_points

SwitchKind = Literal["pace", "weapon", "effect", "stance", "option"]


class EffectSwitch(NamedTuple):
    key: str
    name: str
    when: str
    kind: SwitchKind
    """A weapon's is for a row with nothing in hand, since a known weapon settles it."""
    modifiers: tuple[SituationalModifier, ...]
    """What it would add."""
    on: bool
    stance: HeldStance | None = None
    most_points: int = 1
    text: str = ""
    """What it does, where its modifiers do not say it all."""

    @property
    def label(self) -> str:
        return f"{self.name}: {self.when}" if self.when else self.name


def effect_switches(profile: Profile) -> list[EffectSwitch]:
    """Leaves out what an attack or a blow settles by itself."""
    on, stances = profile.active.switches, {stance.key: stance for stance in held_stances(profile)}
    # A stance that is on may bring switches of its own.
    kept = frozenset(stance.key for stance in profile.stances if stance.rule.effects)
    off = profile.under(replace(profile.active, switches=kept))
    groups: dict[str, list[SituationalModifier]] = {}
    for modifier in (*off.situational(), *hastes(off)):
        if modifier.switch:
            groups.setdefault(modifier.switch, []).append(modifier)
    found = [_of_stance(profile, stance, groups.pop(key, [])) for key, stance in stances.items()]
    if profile.stat("speed.fly").value:
        text = "You have High Ground over all who do not fly"
        found.append(EffectSwitch(FLYING, "Flying", "", "effect", (), FLYING in on, text=text))
    return found + [
        EffectSwitch(key, each[0].label, each[0].when, _kind(each[0]), tuple(each), key in on)
        for key, each in groups.items()
    ]


def _kind(modifier: SituationalModifier) -> SwitchKind:
    if modifier.switch.startswith(HASTE):
        return "pace"
    return "weapon" if modifier.trigger and modifier.trigger.attack == "boosted" else "effect"


def _of_stance(profile: Profile, stance: HeldStance, waiting: list[SituationalModifier]) -> EffectSwitch:
    return EffectSwitch(
        stance.key,
        stance.name,
        waiting[0].when if waiting else "",
        "option" if stance.rule.option else "stance",
        tuple(waiting),
        stance.key in profile.active.switches,
        stance,
        most_points(profile.rested, stance),
        stance_text(profile.rested, stance),
    )
