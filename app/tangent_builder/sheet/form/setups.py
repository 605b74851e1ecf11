"""The stances and attack options that the form offers: one line for each way of setting each."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import NamedTuple

from tangent_builder.play.character_in_play import CharacterInPlay
from tangent_builder.play.state import SavedStance
from tangent_builder.rules.stats.effects.active import BOOST
from tangent_builder.rules.stats.effects.stances import MOST_POINTS
from tangent_builder.rules.stats.effects.switches import EffectSwitch

MOST_COMBINED = 800
"""Of stances times options times attacks, since the PDF holds the numbers of each."""
_MOST_LISTED = 60
_FEW_POINTS = 5


class Setup(NamedTuple):
    label: str = "None"
    keys: tuple[str, ...] = ()
    stances: Mapping[str, SavedStance] | None = None

    def on(self, character: CharacterInPlay) -> CharacterInPlay:
        return character.switched(self.keys, self.stances)


def attack_setups(character: CharacterInPlay) -> tuple[list[Setup], list[Setup]]:
    """The stances, then the options. Each list starts with none."""
    switches = _off(character, lambda each: each.fighter.attacks)
    options = list(_setups(each for each in switches if each.kind == "option"))
    if any(attack.power for attack in character.fighter.attacks):
        options.append(Setup("So Mote it Be", (BOOST,)))
    stances = [Setup(), *_setups(each for each in switches if each.kind != "option")]
    return stances[:_MOST_LISTED], [Setup(), *options][:_MOST_LISTED]


def guard_setups(character: CharacterInPlay) -> list[Setup]:
    def met(each: CharacterInPlay) -> object:
        target = each.target
        return target.defense, target.parry, target.layers, target.toughness, target.field, target.immune

    return [Setup(), *_setups(_off(character, met))][:_MOST_LISTED]


def _off(character: CharacterInPlay, read: Callable[[CharacterInPlay], object]) -> list[EffectSwitch]:
    return [each for each in character.switches_changing(read) if not each.on]


def _setups(switches: Iterable[EffectSwitch]) -> Iterator[Setup]:
    for switch in switches:
        picks = (switch.stance and switch.stance.picks) or ("",)
        counted = bool(switch.stance and switch.stance.rule.points)
        unlimited = switch.most_points == MOST_POINTS and switch.kind != "option"
        for pick in picks:
            for points in range(1, (_FEW_POINTS if unlimited else switch.most_points) + 1):
                label = " ".join(filter(None, (switch.name[:24], pick[:9], str(points) if counted else "")))
                yield Setup(label, (switch.key,), {switch.key: SavedStance(points=points, pick=pick)})
