"""Whatever a file has for a companion or a vehicle, it is judged, kept, compared and played."""

from contextlib import suppress

from hypothesis import given, seed, settings
from hypothesis import strategies as st

from tangent_builder.campaign.campaign import core_campaign
from tangent_builder.combat.fighter.fighter import scenario_for
from tangent_builder.combat.odds.exact import odds
from tangent_builder.combat.resolution.scenario import ScenarioError
from tangent_builder.exchange.character_file import dump_character, parse_character
from tangent_builder.planning.fixes import fixes_for
from tangent_builder.play.character_in_play import CharacterInPlay
from tangent_builder.play.companions import companion_in_play
from tangent_builder.reports.companions import headline
from tangent_builder.reports.diff import differences
from tangent_builder.rules import evaluate
from tests.rules.companions.owners import ranks
from tests.support import plain

BOOK = core_campaign().book
NUMBERS = st.integers(-6, 14) | st.sampled_from([-9_999, 9_999])


def ids(table):
    return st.sampled_from([*table, "", "nothing"])


def taken(table):
    return st.lists(
        st.fixed_dictionaries({"id": ids(table)}, optional={"choice": st.sampled_from(["fire", "melee"])}),
        max_size=4,
    )


def some(**keys):
    return st.fixed_dictionaries({}, optional=keys)


SKILLS = st.dictionaries(ids(BOOK.skills), NUMBERS, max_size=3)
BUILDS = some(
    **{key: ids(BOOK.tables[key]) for key in ("thrall", "chassis", "form", "function", "size")},
    abilities=st.dictionaries(ids(BOOK.abilities), NUMBERS, max_size=3),
    health=NUMBERS,
    skills=SKILLS,
    features=taken(BOOK.features),
    parts=taken(BOOK.parts),
    items=taken(BOOK.items),
)
DESIGNS = some(
    size=ids(BOOK.sizes),
    frame=ids(BOOK.frames),
    tech_level=NUMBERS,
    **{
        key: st.lists(
            ids([each.id for each in BOOK.vehicle_parts.values() if each.kind == kind] + ["rotor"]),
            max_size=3,
        )
        for key, kind in (
            ("drives", "drive"),
            ("armor", "armor"),
            ("weapons", "weapon"),
            ("modules", "module"),
        )
    },
    refits=st.lists(st.fixed_dictionaries({"id": ids(BOOK.refits), "part": ids(["rotor"])}), max_size=2),
    processor=ids(["basic-logic", "persona-ai"]),
    skills=SKILLS,
)
LISTED = st.lists(
    some(name=st.just("Rex"), kind=st.sampled_from(["companion", "vehicle"]), build=BUILDS, design=DESIGNS),
    min_size=1,
    max_size=2,
)


@seed(15)
@settings(max_examples=60, deadline=None, database=None)
@given(LISTED)
def test_any_of_them(listed):
    owner = plain(abilities={"charisma": 1}, features=ranks("Rex"), companions=listed)
    assert parse_character(dump_character(owner), "file") == owner
    assert len(differences(plain(abilities={"charisma": 1}, features=ranks("Rex")), owner, BOOK)) >= len(
        listed
    )
    found = evaluate(owner)
    for finding in found.findings:
        for fix in fixes_for(found, finding):
            assert fix.edit(owner) != owner, finding.message
    for each in found.companions:
        assert headline(each)
        if playing := companion_in_play(CharacterInPlay(found), each.key):
            assert all(
                stat.value in (None, sum(term.amount for term in stat.terms))
                for stat in playing.current.stats.values()
            )
            for attack in playing.fighter.attacks[:1]:
                with suppress(ScenarioError):
                    assert 0 <= odds(BOOK, scenario_for(attack, playing.target)).hit <= 1
