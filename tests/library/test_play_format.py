"""Play state stays with the things that it is about, and the first format still opens."""

import json

import pytest

from tangent_builder.character import edits
from tangent_builder.exchange.files import FileProblem
from tangent_builder.library.play_format import dump_state, parse_state
from tangent_builder.library.store import Library
from tangent_builder.play.character_in_play import CharacterInPlay
from tangent_builder.play.state import PlayState
from tests.support import fault, features, judged, plain


@pytest.fixture
def edited():
    """The character in play after edits that were each saved."""
    library = Library.open()

    def edited(character, stored, *changes):
        character = library.add(character)
        library.play.save(
            character.id, stored if isinstance(stored, str) else dump_state(PlayState(**stored))
        )
        for change in changes:
            character = library.save(change(character))
        evaluation = library.evaluation(character.id)
        return CharacterInPlay(evaluation, parse_state(library.play.load(character.id), evaluation))

    yield edited
    library.close()


def spent(table):
    return [gauge.full - gauge.now for gauge in table.ammunition.values()]


@pytest.mark.parametrize("stored", [{"fired": {"item.heavy-pistol": 7}}, '{"fired":{"Heavy Pistol":7}}'])
def test_naming_a_pistol_does_not_refill_it(edited, stored):
    assert spent(edited(fault("rename-refills"), stored, edits.put(("items", 0, "name"), "Old Sal"))) == [7]


def test_a_pistol_keeps_its_rounds_when_its_twin_is_renamed_or_removed(edited):
    fired = {"fired": {"item.hold-out-pistol#2": 2}}
    named = edits.put(("items", 0, "name"), "Spare")
    assert spent(edited(fault("two-pistols"), fired, named)) == [0, 2]
    assert spent(edited(fault("two-pistols"), fired, named, edits.remove(("items", 0)))) == [2]
    assert spent(edited(fault("two-pistols"), fired, named, edits.remove(("items", 1)))) == [0]
    # Of two that are alike, it is the spent one that is given up.
    assert spent(edited(fault("two-pistols"), fired, edits.remove(("items", 1)))) == [0]


def test_a_replaced_supply_is_full_and_spent_ones_are_given_up_first(edited):
    used = {"used": {"item.medkit": 5, "item.rations": 2}}
    replace = edits.remove(("items", 1)), edits.add_item("medkit")
    for changes in (replace, replace[::-1]):
        assert {
            key: use.now
            for key, use in edited(fault("supplies"), used, *changes).uses.items()
            if "item" in key
        } == {
            "item.rations": 1,
            "item.medkit": 5,
        }
    assert (
        edited(fault("supplies"), used, edits.put(("items", 0, "quantity"), 1)).uses["item.rations"].now == 1
    )


@pytest.mark.parametrize("stored", [{"fields": {"item.kinetic-barrier": {"ap_lost": 20}}}, '{"ap_lost":20}'])
def test_each_field_has_its_own_ap(edited, stored):
    def wearing(index):
        return edits.combine(*(edits.put(("items", at, "equipped"), at == index) for at in (0, 1)))

    fresh = edited(fault("field-swap"), stored, wearing(1)).pools["ap"]
    assert fresh.now == fresh.full > 0
    assert edited(fault("field-swap"), stored, wearing(1), wearing(0)).pools["ap"].now == 0


@pytest.mark.parametrize("stored", [{"switches": ["feature.rage"]}, '{"switches":["Rage: raging"]}'])
def test_a_switch_stays_on_at_the_next_rank(edited, stored):
    table = edited(plain(features=features("rage")), stored, edits.add_feature("rage"))
    assert [switch.key for switch in table.switches if switch.on] == ["feature.rage"]


def test_every_part_of_the_first_format_is_carried_over():
    evaluation = judged(
        items=[{"id": "adaptive-matrix"}, {"id": "medium-rifle", "name": "Vera", "equipped": False}]
    )
    roll = {
        "key": "check.might",
        "name": "Might",
        "bonus": 2,
        "lean": 1,
        "face": 3,
        "needed": 15,
        "succeeded": False,
    }
    stored = {
        "ap_lost": 4,
        "adapted_to": "fire",
        "fired": {"Vera (Medium Rifle)": 3},
        "switches": ["", "Gone: long ago"],
        "last_roll": roll,
    }
    pace = next(each for each in CharacterInPlay(evaluation).switches if each.name.startswith("Run"))
    stored["switches"][0] = f"{pace.name}: fine or quiet work at that pace"
    state = parse_state(json.dumps(stored), evaluation)
    assert state.model_dump()["fields"] == {"item.adaptive-matrix": {"ap_lost": 4, "adapted_to": "fire"}}
    assert (state.fired, state.switches, state.last_roll.advantage) == (
        {"item.medium-rifle": 3},
        ("haste/4",),
        1,
    )
    assert parse_state(dump_state(state), evaluation) == state


def test_a_newer_format_is_refused_and_left_as_it_is():
    with pytest.raises(FileProblem, match="newer Tangent Builder"):
        parse_state('{"version": 3}', judged())
