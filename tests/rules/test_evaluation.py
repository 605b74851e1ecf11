from itertools import permutations

from hypothesis import given
from hypothesis import strategies as st

from tangent_builder.campaign.campaign import core_campaign
from tangent_builder.character import edits
from tangent_builder.character.model import BACKGROUNDS, Character
from tangent_builder.exchange.character_file import dump_character, parse_character
from tangent_builder.rules import character_rules, evaluate
from tangent_builder.rules.judge import budget
from tests.strategies import BOOK, characters, one_of
from tests.support import codes, fault, features, judged


def everything(evaluation):
    return evaluation.ledger, evaluation.stats, evaluation.findings


@given(characters(), st.data())
def test_cost_and_stats_do_not_depend_on_the_order_of_choices(character, data):
    lists = ("features", "traits", "disadvantages", "augmentations", "items")
    shuffled = {key: tuple(data.draw(st.permutations(getattr(character, key)))) for key in lists}
    first, second = evaluate(character), evaluate(character.model_copy(update=shuffled))
    assert (first.ledger.budget, first.ledger.costs) == (second.ledger.budget, second.ledger.costs)
    assert [stat.value for stat in first.stats.values()] == [stat.value for stat in second.stats.values()]
    assert first.verdict == second.verdict


@given(characters())
def test_a_stat_equals_the_sum_of_its_sources(character):
    for stat in evaluate(character).stats.values():
        assert stat.why_none if stat.value is None else stat.value == sum(term.amount for term in stat.terms)
        assert all(term.label for term in stat.terms)


@given(characters())
def test_a_file_round_trips(character):
    written = dump_character(character)
    assert parse_character(written, "test") == character
    assert dump_character(parse_character(written, "test")) == written


@given(characters(), st.sampled_from(BACKGROUNDS), st.data())
def test_changing_a_pick_and_changing_it_back_restores_the_evaluation(character, kind, data):
    away = edits.set_background(kind, data.draw(one_of(BOOK.backgrounds[kind])))
    back = edits.set_background(kind, character.background(kind))
    assert everything(evaluate(edits.combine(*[away, back] * 3)(character))) == everything(
        evaluate(character)
    )


@given(st.lists(one_of(BOOK.features), max_size=5), st.sampled_from(["human", "janissary", "gen-e"]))
def test_free_picks_are_assigned_as_well_as_brute_force_can(names, species):
    backgrounds = (BOOK.species[species], BOOK.factions["mercenary"], BOOK.occupations["soldier"])

    def listed(refs, name):
        return f"feature.{name}" in refs or f"category.{BOOK.features[name].category}" in refs

    def price(name, pick):
        if name == "mesh-link" or (pick and (not pick.among or listed(pick.among, name))):
            return 0
        return max(3 - sum(listed(entry.recommends, name) for entry in backgrounds), 1)

    picks = [pick for entry in backgrounds for pick in entry.feature_picks for _ in range(pick.count)]
    picks += [None] * (len(names) - len(picks))
    cheapest = min(sum(map(price, names, order)) for order in permutations(picks))
    found = judged(species=species, faction="mercenary", occupation="soldier", features=features(*names))
    assert found.ledger.costs["features"] == cheapest


def test_a_build_is_priced_and_judged_under_the_rules_that_are_given():
    usual = character_rules(core_campaign())
    cheap = usual._replace(
        budget=40, prices=usual.prices._replace(ability=4, feature=2), judges=(budget.judge,)
    )
    beast = Character(abilities={"agility": 10}, features=[{"id": "dodge"}])
    found = evaluate(beast, rules=cheap)
    assert (found.ledger.spent, [fault.code for fault in found.faults]) == (42, ["over-budget"])
    assert found.of(beast.model_copy(update={"features": ()})).ledger.left == 0


def test_earlier_stages_are_judged_anew_once_they_change_and_not_for_typing():
    record = fault("awards-60")
    first = evaluate(record)
    typed = evaluate(record.model_copy(update={"backstory": "Once"}))
    assert (typed.past[-1] is first.past[-1], typed.character.backstory) == (True, "Once")
    poorer = edits.put(("awards", 29, "points"), record.awards[29].points - 1)(record)
    assert evaluate(poorer).past[30].ledger.budget == first.past[30].ledger.budget - 1
    stronger = edits.set_ability("strength", 9)(record)
    assert "ability-max" in codes(evaluate(stronger)) and "ability-max" not in codes(evaluate(record))
