"""Carrying a fight's wounds to Play."""

from tangent_builder.dice.rolls import Rolls
from tangent_builder.play import harm
from tangent_builder.play.companions import companion_names
from tangent_builder.play.encounter import carrying, turns
from tangent_builder.play.encounter.edits import character_entrant
from tangent_builder.play.state import PlayState
from tangent_builder.rules import evaluate
from tests.play.encounter.sides import CORE, fight_of, gunner
from tests.rules.companions.owners import HOUND, handler


def test_an_owner_and_its_companion_are_carried_apart_and_a_passing_round_is_no_news():
    owner = handler(HOUND)
    (key,) = companion_names(evaluate(owner, CORE))
    in_play = PlayState(health_lost=2, round=7, companions={key: PlayState(health_lost=1)})
    party = [character_entrant(owner, in_play, source="library", companion=each) for each in ("", key)]
    fight = turns.end_round(fight_of(party, [gunner("Pirate")]), Rolls())
    assert not any(carrying.has_news(fight, each) for each in carrying.from_the_library(fight))
    keys = [each.key for each in fight.on_side(0)]
    fight = turns.act(fight, keys, lambda each, _: harm.lose(each, 5), Rolls())
    for each in carrying.from_the_library(fight):
        assert carrying.has_news(fight, each) and not carrying.has_moved_on(fight, each, in_play)
        in_play = carrying.carried(fight, each, in_play)
    assert (in_play.health_lost, in_play.companions[key].health_lost, in_play.round) == (7, 6, 7)
    assert carrying.has_moved_on(fight, fight.on_side(0)[0], in_play.changed(karma_spent=1))
