"""Homebrew for companions and vehicles is refused with its cause, or it plays."""

from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tangent_builder.campaign.homebrew import carry
from tangent_builder.exchange.campaign_file import dump_campaign, read_campaign
from tangent_builder.exchange.files import FileProblem
from tangent_builder.planning.fixes import fixes_for
from tangent_builder.reports.changes import campaign_changes
from tangent_builder.reports.describe import facts
from tangent_builder.rulebook.packs import core_rulebook
from tangent_builder.rulebook.schema.companions import CompanionPart
from tangent_builder.rulebook.schema.pack import COMPANION_TABLES
from tangent_builder.rulebook.stat_names import NAMES
from tangent_builder.rules import evaluate
from tests.brews import campaign_with, knack, pack
from tests.rulebook.companion_users import owner_keys, play_companions
from tests.rules.companions.owners import FIGHTER, HOUND, ace, faults, handler, numbers, only
from tests.support import plain

BOOK = core_rulebook()
NAMED = {"id": "brew", "name": "Brew"}
BITE = {"skill": "unarmed", "kind": "melee", "dice": "1d4"}
BLANKS = {
    "chassis": {},
    "forms": {"bp": 15, "chassis": ["biological"]},
    "functions": {"bp": 25},
    "parts": {"bp": 2},
    "thralls": {"chassis": "biological", "speed": {"walk": 30}, "attack": "Bite", "weapon": BITE},
    "frames": {"handling": 0, "cr": -1},
    "vehicle_parts": {"kind": "module"},
    "refits": {"mounts_percent": 50, "cr": 5},
}
SPENT = {"to": "dr", "add": 5, "when": "once", "trigger": {"against": ["kinetic"], "spent": True}}


def one(table, **keys):
    return {table: [NAMED | BLANKS[table] | keys]}


def gun(**keys):
    return one("vehicle_parts", kind="weapon", weapon=BITE | keys)


@pytest.mark.parametrize(
    ("tables", "said"),
    [
        (one("forms", parts=["gills"]), 'Companion form "brew": it refers to "part.gills", which no pack'),
        (one("forms", chassis=[]), 'Companion form "brew": chassis'),
        (
            one("forms", parts=["brew"]) | one("parts", choice={"kind": "skill"}),
            "should name the skill of Brew",
        ),
        (one("forms", parts=["venom"], part_choices={"venom": "Neuro-toxic"}), 'such as "neurotoxic"'),
        (one("forms", part_choices={"venom": "cytotoxic"}), "Venom, which is not one of its parts"),
        (one("functions", grants=[{"entry": "feature.skill-focus"}]), "grants[0].choice should be named"),
        (one("functions", grants=[{"entry": "feature.dodge", "ranks": 20}] * 3), "more than 50 ranks"),
        (one("functions", skills={"stealth": 21}), "skills.stealth should be from 0 to 20"),
        (one("parts", bp=-1000), "bp should be from -999 to 999"),
        (one("parts", replaces="part.glow"), "replaces should be feature.ID"),
        (one("parts", grants=[{"entry": "part.brew"}]), "grants[0].entry should be feature.ID"),
        (one("parts", brings="companion"), "brings cannot be set"),
        (one("parts", stance={"karma": 1}), "a companion has no Karma"),
        (one("thralls", attack=" "), "attack is empty"),
        (one("thralls", effects=[{"to": "skill.$choice", "add": 1}]), '"skill.$choice", which no pack'),
        (one("frames", handling=10**9), "handling should be from -20 to 20"),
        (one("refits", mounts_percent=101), 'Vehicle refit "brew": mounts_percent'),
        (one("vehicle_parts", mounts="1e999999999"), "mounts should be a number from 0 to 99"),
        (one("vehicle_parts", replaces="brew"), "Replacements run in a circle"),
        (one("vehicle_parts", rating=2), 'rating can be given only to a part of the kind "processor"'),
        (one("vehicle_parts", kind="drive", speed={"fly": 0}), "speed is missing"),
        (
            one("vehicle_parts", effects=[{"to": "ability.strength", "per": {"ability.agility": 1}}]),
            "depend on itself",
        ),
        (gun(skill="gunnery"), 'Vehicle part "brew": it refers to "skill.gunnery"'),
        (gun(essence=1), "a vehicle has no Essence"),
        ({"features": [knack(effects=[SPENT])]}, "spent can be set only in a vehicle part"),
        ({"ready_made": []}, '"ready_made" is not a table that homebrew can add to'),
    ],
)
def test_what_cannot_be_played_is_refused_by_entry_and_cause(tables, said):
    with pytest.raises(FileProblem) as refused:
        pack(**tables)
    assert said in str(refused.value)


def written(record):
    return record.model_dump(mode="json", exclude_defaults=True)


PERKS = [perk for table in BOOK.perks.values() for perk in table.values()]
RULES = {}
for _perk in PERKS:
    for _key, _value in written(_perk).items():
        if _key in CompanionPart.model_fields and _key not in ("id", "name", "summary", "note", "aliases"):
            RULES.setdefault(_key, []).append(_value)
STATS = [*NAMES, "ability.strength", "check.reflex", "skill.piloting", "group.any"]
EFFECTS = st.sampled_from(RULES["effects"]) | st.lists(
    st.fixed_dictionaries(
        {"to": st.sampled_from(STATS), "add": st.sampled_from([-999, -1, 40, 999])},
        optional={
            "per": st.sampled_from([{f"ability.{name}": 20} for name in BOOK.abilities]),
            "grows": st.just({"per_rank": 9}),
        },
    ),
    max_size=2,
)
WEAPONS = st.builds(
    lambda weapon, skill: weapon | skill,
    st.sampled_from(RULES["weapon"]),
    st.sampled_from([{}, *({"skill": skill} for skill in ("attune", "defense", "piloting", "alertness"))]),
)
GRANTS = st.lists(st.sampled_from([{"entry": f"feature.{name}"} for name in BOOK.features]), max_size=3)


@st.composite
def transplants(draw):
    """An entry of the new kinds, with rules that only a character's entries have in the core pack."""
    table = draw(st.sampled_from(["parts", "forms", "thralls", "vehicle_parts"]))
    if table == "parts":
        keys = draw(st.lists(st.sampled_from(sorted(RULES)), min_size=1, max_size=3))
        return table, {key: draw(st.sampled_from(RULES[key])) for key in keys}
    if table == "forms":
        return table, {"grants": draw(GRANTS), "size": draw(st.sampled_from(list(BOOK.sizes)))}
    armed = {"weapon": draw(WEAPONS)} if draw(st.booleans()) else {}
    kind = {"kind": "weapon"} if armed and table == "vehicle_parts" else {}
    return table, {"effects": draw(EFFECTS)} | armed | kind


@pytest.mark.trial
@settings(max_examples=100)
@given(transplants(), st.sampled_from([None, "melee", "strength", "nonsense"]))
def test_any_rule_of_a_character_is_refused_clearly_or_plays(transplant, pick):
    table, keys = transplant
    try:
        campaign = campaign_with(**one(table, **keys))
    except FileProblem as refused:
        assert "brew" in refused.cause
        return
    kind, entry = COMPANION_TABLES[table], getattr(campaign.book, table)["brew"]
    evaluation = evaluate(carry(campaign)(plain(**owner_keys(kind, entry, pick))))
    assert evaluation.book.find(f"{kind}.brew") == entry
    assert evaluation.verdict != "legal"
    assert facts(evaluation.book, entry)
    play_companions(evaluation)


def test_a_weapon_may_use_a_skill_that_is_also_rolled_with_perception():
    owner = ace(FIGHTER | {"weapons": ["brew"]}, abilities={"intellect": 2, "wisdom": 2})
    (attack,) = only(owner, campaign_with(**gun(skill="attune"))).evaluation.attacks
    assert (attack.ability.number, attack.notes[0]) == (2 + 2, "uses Perception")


@pytest.mark.parametrize("name", ["custom", "needle-rat-body", "needle-rat-attack"])
def test_a_part_may_have_an_id_that_the_rules_use_for_their_own(name):
    campaign = campaign_with(**one("parts", id=name, effects=[{"to": "dr", "add": 3}]))
    own = {"name": "Horn", "bp": 1}
    with_it, without = (
        only(handler({"thrall": "needle-rat", "parts": parts}), campaign)
        for parts in ([own, {"id": name}], [own])
    )
    assert numbers(with_it, "dr")[0] - numbers(without, "dr")[0] == 3
    assert with_it.spent - without.spent == 2
    assert [attack.name for attack in with_it.evaluation.attacks] == ["Dart-Quill"]


def test_a_vehicle_part_may_be_called_hull():
    campaign = campaign_with(**one("vehicle_parts", id="hull", effects=[{"to": "structure", "add": 7}]))
    assert numbers(only(ace(FIGHTER | {"modules": ["hull"]}), campaign), "structure") == (100 + 7,)


def test_the_part_that_a_chassis_needs_fits_it():
    campaign = campaign_with(**one("chassis", needs="synthetic-traits"))
    assert faults(only(handler({"chassis": "brew", "parts": [{"id": "synthetic-traits"}]}), campaign)) == []


def test_a_skill_that_a_form_picks_for_its_part_is_carried():
    skill = {"id": "herding", "name": "Herding", "group": "combat", "ability": "wisdom"}
    part = one("parts", choice={"kind": "skill"}, effects=[{"to": "skill.$choice", "add": 2}])
    form = one("forms", parts=["brew"], part_choices={"brew": "herding"})
    owner = carry(campaign_with(skills=[skill], **part, **form))(handler({"form": "brew"}))
    assert numbers(only(owner), "skill.herding") == (2,)


def test_a_part_that_lacks_its_choice_offers_each():
    owner = handler(HOUND | {"parts": [{"id": "energy-strike"}]}, 2)
    evaluation = evaluate(owner)
    (finding,) = (each for each in evaluation.findings if each.place[-1] == "choice")
    fixes = {fix.label: fix for fix in fixes_for(evaluation, finding)}
    assert fixes["Choose cold"].edit(owner).companions[0].build.parts[0].choice == "cold"


def test_a_campaign_file_keeps_them_and_their_bans_and_a_change_is_worded(tmp_path):
    old = campaign_with(**one("vehicle_parts", cr=3))
    new = campaign_with(**{table: one(table)[table] for table in BLANKS})
    every = frozenset(f"{kind}.brew" for kind in COMPANION_TABLES.values())
    new = replace(new, name="Rim", bans=frozenset({"vehicle-part.mac", "part.venom"}), approved=every)
    path = tmp_path / "rim.json"
    path.write_bytes(dump_campaign(new))
    read = read_campaign(path)
    assert (read.packs, read.banned, read.approved) == (new.packs, new.banned, every)
    said = campaign_changes(old, read)
    assert said["Now banned"][-1] == "Venom (companion part)"
    assert {"Brew (vehicle part): cr 3 → 0", "Brew (vehicle refit): added"} < set(said["Homebrew"])
