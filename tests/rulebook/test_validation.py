"""Homebrew is refused with its cause, or it works everywhere."""

from copy import deepcopy
from functools import cache

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tangent_builder.campaign.campaign import core_campaign
from tangent_builder.campaign.homebrew import carry, with_packs
from tangent_builder.exchange.files import FileProblem
from tangent_builder.exchange.pack_file import dump_pack, parse_pack
from tangent_builder.reports.describe import facts
from tangent_builder.rulebook.packs import core_rulebook
from tangent_builder.rulebook.schema.pack import COMPANION_TABLES, HOMEBREW_TABLES
from tangent_builder.rules import evaluate
from tangent_builder.rules.stats.attacks.listing import attacks
from tangent_builder.rules.stats.movement import paces
from tangent_builder.sheet.sections import SECTIONS
from tests.brews import knack, pack
from tests.rulebook.companion_users import owner_keys, play_companions
from tests.support import plain

SKILL = {"id": "knack", "name": "Knack", "group": "combat", "ability": "agility"}
NAMED = {"id": "knack", "name": "Knack"}


def feature(**keys):
    return {"features": [knack(**keys)]}


def doubling(count):
    grants = [[{"entry": f"feature.k{n + 1}", "choice": "x", "ranks": 2}] for n in range(count)]
    return {"features": [knack(f"k{n}", grants=given) for n, given in enumerate([*grants, []])]}


@pytest.mark.parametrize(
    ("tables", "said"),
    [
        (feature(grants=[{"entry": "skill.melee"}]), 'Feature "knack": grants[0].entry should be feature.ID'),
        (feature(replaces="species.human"), "replaces should be feature.ID"),
        (feature(replaces="feature.nothing"), 'refers to "feature.nothing", which no pack defines'),
        (feature(requires=[{"has": "feature.$choice"}]), "requires[0].has should be"),
        (feature(requires=[{"stat": "karma"}]), 'Feature "knack": requires[0].min is missing.'),
        (feature(requires=[{"needs": 1}]), 'requires[0] should be a table with the key "stat"'),
        (feature(requires=[{"any": [{"any": [{"gm": "x"}]}]}]), "within another"),
        (feature(effects=[{"to": "ability.agility", "per": {"ability.wisdom": 1}}]), "depend on itself"),
        (feature(effects=[{"to": "karma", "per": {"karma": 1}}]), "per should be ability.ID"),
        (feature(effects=[{"to": "karma", "add": 10**30}]), "add should be from -999 to 999"),
        (feature(paces={"run": "1e999999999"}), "paces.run should be a number from 0 to 99"),
        (feature(paces={"run": "1/0"}), "paces.run should be a number"),
        (feature(summary="x" * 2001), "summary is longer than 2,000"),
        (
            feature(stance={"effects": [{"to": "health", "add": 9}]}),
            "maximum of Health in a stance; give temp",
        ),
        (feature(stance={"then": "deaths-door"}), "then cannot be Death's Door, which only wounds bring"),
        (feature(riders=[{"condition": "disabled-limb"}]), "condition cannot be Disabled Limb"),
        (feature(name=" "), "name is empty"),
        (feature(id="Void Sense"), 'Feature "Void Sense": id should be lower case'),
        (feature(id="dodge"), 'Feature "dodge": the core rules use this id'),
        (feature(weapon={"skill": "melee", "kind": "melee", "dice": "999d999"}), "at most 40 dice"),
        (feature(grants=[{"entry": "feature.knack"}]), "Grants run in a circle: feature.knack"),
        (doubling(40), 'Feature "k0": grants come to more than 50'),
        ({"features": [knack(), knack()]}, 'Feature "knack" is defined twice'),
        ({"features": [{"name": "No id"}]}, "features[0]: id is missing"),
        ({"featurs": []}, 'Did you mean "features"?'),
        ({"numbers": {"budget": 900}}, '"numbers" is not a table that homebrew can add to'),
        ({"invocations": [NAMED]}, 'Invocation "knack": skill or composite is needed'),
        ({"skills": [SKILL | {"detection": "social"}]}, "detection cannot be set"),
        ({"skills": [SKILL | {"requires": [{"ranks_in": "group.combat", "min": 1}]}]}, "run in a circle"),
        ({"items": [NAMED | {"kind": "armor"}]}, 'Item "knack": armor is missing'),
        ({"origins": [NAMED | {"feature_picks": [{"count": 9}]}]}, "at most 2 features"),
        ({"origins": [NAMED | {"pools": [{"points": 1}] * 5}]}, 'Origin "knack": pools'),
    ],
)
def test_a_bad_pack_is_refused_by_file_entry_and_cause(tables, said):
    with pytest.raises(FileProblem, match=r"^brew\.json: ") as refused:
        pack(**tables)
    assert said in str(refused.value)


@cache
def core_entries(table):
    entries = [entry for each in core_rulebook().packs for entry in getattr(each, table)]
    return [entry.model_dump(mode="json") for entry in entries]


@pytest.mark.parametrize("table", HOMEBREW_TABLES)
def test_homebrew_can_do_what_the_core_entries_do(table):
    copies = [entry for entry in core_entries(table) if not (entry.get("innate") or entry.get("detection"))]
    brew = pack(**{table: [entry | {"id": f"my-{entry['id']}"} for entry in copies]})
    assert parse_pack(dump_pack(brew), "again") == brew


def places(node, place=()):
    for key in node if isinstance(node, dict) else range(len(node)) if isinstance(node, list) else ():
        yield (*place, key)
        yield from places(node[key], (*place, key))


def value_at(node, place):
    return value_at(node[place[0]], place[1:]) if place else node


@cache
def values_by_key():
    """All that any core entry has under each key, so that most mutants are well formed."""
    found = {}
    for entry in (entry for table in HOMEBREW_TABLES for entry in core_entries(table)):
        for place in places(entry):
            value = value_at(entry, place)
            found.setdefault(key_of(place), {})[repr(value)] = value
    return {key: list(values.values()) for key, values in found.items()}


def key_of(place):
    return next(part for part in reversed(place) if isinstance(part, str)), isinstance(place[-1], int)


KINDS = ["skill.melee", "feature.dodge", "ability.key", "ability.strength", "karma", "species.human"]
ODD = [None, [], {}, "", "$choice", "skill.$choice", "tier.melee", "perception", "feature.brew", True, *KINDS]


@st.composite
def mutants(draw):
    table = draw(st.sampled_from(list(HOMEBREW_TABLES)))
    entry = deepcopy(draw(st.sampled_from(core_entries(table))))
    for _ in range(draw(st.integers(1, 3))):
        place = draw(st.sampled_from(list(places(entry))))
        is_number = type(value_at(entry, place)) is int
        odd = st.sampled_from([-999, -1, 0, 1, 20, 999, 9999, 10**9] if is_number else ODD)
        usual = st.sampled_from(values_by_key().get(key_of(place), ODD))
        value_at(entry, place[:-1])[place[-1]] = deepcopy(draw(usual | odd))
    return table, entry | {"id": "brew"}


def user_of(table, entry, pick):
    """The keys of a character that has the entry, twice where it can."""
    kind, taken = HOMEBREW_TABLES[table], {"id": "brew", "choice": pick}
    if table in COMPANION_TABLES:
        return owner_keys(kind, entry, pick)
    match kind:
        case "origin" | "occupation":
            return {kind: "brew", "traits": [taken | {"id": t.id, "from": kind} for t in entry.traits]}
        case "species" | "faction":
            return {kind: "brew"}
        case "trait":
            return {"traits": [taken | {"from": "species"}] * 2}
        case "skill":
            return {"skills": {"bp": {"brew": 3}}}
        case "invocation":
            return {"invocations": {"brew": 2}}
        case "disadvantage":
            return {table: [taken | {"bp": entry.levels[0].bp}]}
    return {table: [taken] * 2}


@pytest.mark.trial
@settings(max_examples=300)
@given(mutants(), st.sampled_from([None, "melee", "strength", "energy", "nonsense", ["melee", "Swords"]]))
def test_a_mutant_of_a_core_entry_is_refused_clearly_or_works(mutant, pick):
    table, written = mutant
    try:
        brew = pack(**{table: [written]})
    except FileProblem as refused:
        assert "brew" in refused.cause
        return
    campaign, [entry] = with_packs(core_campaign(), [brew]), getattr(brew, table)
    evaluation = evaluate(carry(campaign)(plain(**user_of(table, entry, pick))))
    assert evaluation.book.find(f"{HOMEBREW_TABLES[table]}.brew") == entry
    assert evaluation.verdict != "legal"
    assert all(stat.explain() for stat in evaluation.stats.values())
    facts(evaluation.book, entry)
    paces(evaluation.profile)
    attacks(evaluation.profile)
    play_companions(evaluation)
    for section in SECTIONS:
        list(section(evaluation))
