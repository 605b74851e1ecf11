"""Characters whose companions and vehicles use the homebrew entry "brew", and all that is asked of them."""

from contextlib import suppress

from tangent_builder.combat.fighter.fighter import scenario_for
from tangent_builder.combat.resolution.attack import resolve
from tangent_builder.combat.resolution.damage import Blow
from tangent_builder.combat.resolution.scenario import ScenarioError, Target
from tangent_builder.dice.rolls import Rolls
from tangent_builder.planning.fixes import fixes_for
from tangent_builder.play.character_in_play import CharacterInPlay
from tangent_builder.play.companions import companion_in_play, take_seat, with_companion
from tangent_builder.play.harm import next_round, take_blow
from tangent_builder.play.outcome import Refusal
from tangent_builder.play.rest import full_rest
from tangent_builder.play.state import SavedSeat
from tangent_builder.play.switches import set_switch
from tangent_builder.rules.companions.design import PART_LISTS
from tangent_builder.rules.stats.movement import paces
from tests.rules.companions.owners import FIGHTER, HOUND, ranks


def owner_keys(kind, entry, pick=None):
    """It is used twice where it can be, and a vehicle's by a piloted one and an automaton."""
    if kind in ("frame", "vehicle-part", "refit"):
        if kind == "frame":
            used = {"frame": entry.id}
        elif kind == "refit":
            used = {"refits": [{"id": entry.id, "part": "pulse-laser-battery"}]}
        elif entry.kind == "processor":
            used = {"processor": entry.id}
        else:
            used = {PART_LISTS[entry.kind]: [entry.id] * 2}
        bodies = (
            FIGHTER,
            FIGHTER | {"size": "mega-colossal", "processor": "heuristic-ai", "skills": {"piloting": 3}},
        )
        return {"companions": [{"kind": "vehicle", "design": body | used} for body in bodies]}
    build = {
        "part": HOUND | {"parts": [{"id": entry.id, "choice": pick}] * 2},
        "chassis": {"chassis": entry.id},
        "thrall": {"thrall": entry.id},
    }.get(kind, HOUND | {kind: entry.id})
    return {"features": ranks("Rex"), "companions": [{"name": "Rex", "build": build}]}


def play_companions(evaluation):
    """Works out each one, and has it strike, be hit and rest."""
    owner = CharacterInPlay(evaluation)
    for each in evaluation.companions:
        assert all(stat.explain() for stat in each.evaluation.stats.values())
        for finding in each.findings if each.creature else ():
            fixes_for(evaluation, finding)
        paces(each.evaluation.profile)
        fighters = [companion_in_play(owner, each.key)]
        if each.design:
            empty = take_seat(fighters[0], "pilot", SavedSeat(empty=True)).state
            fighters.append(
                companion_in_play(owner.at(with_companion(owner.state, each.key, empty)), each.key)
            )
        for switch in (switch for switch in fighters[0].switches if "brew" in switch.key):
            with suppress(Refusal):
                fighters.append(
                    fighters[0].at(set_switch(fighters[0], switch.key, True, rolls=Rolls(seed=1)).state)
                )
        for playing in fighters:
            # Too many dice, or a blow to what is already destroyed, is refused in words.
            for attack in playing.fighter.attacks:
                with suppress(ScenarioError):
                    resolve(playing.book, scenario_for(attack, Target()), Rolls(seed=1))
            with suppress(Refusal):
                hit = playing.at(take_blow(playing, Blow(40, "piercing", critical=True), Rolls(seed=1)).state)
                full_rest(hit.at(next_round(hit, Rolls(seed=1)).state))
