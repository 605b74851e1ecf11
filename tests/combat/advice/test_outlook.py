import pytest

from tangent_builder.combat.advice.outlook import outlook
from tangent_builder.combat.fighter.fighter import scenario_for
from tangent_builder.combat.odds.exact import odds
from tangent_builder.exchange.samples import ready_made
from tangent_builder.rules import evaluate
from tangent_builder.rules.stats.attacks.listing import standing_attacks
from tests.combat.scenes import fighter, opponents


@pytest.mark.parametrize("character", ready_made(), ids=lambda character: character.name)
def test_the_outlook_is_the_best_of_the_full_odds_against_each_opponent(character):
    evaluation = evaluate(character)
    book, ways = evaluation.book, fighter(evaluation).attacks
    for opponent in opponents():
        full = {way.name: odds(book, scenario_for(way, opponent.target)) for way in ways}
        best = outlook(book, standing_attacks(evaluation.profile), opponent.target)
        assert (best.hit, best.mean) == (full[best.attack.name].hit, full[best.attack.name].mean)
        assert best.mean == pytest.approx(max(each.mean for each in full.values()))
