"""Conversions from Folio, worked by hand."""

import json
from itertools import combinations, product
from random import Random

import pytest

from tangent_builder.cli.commands import run
from tangent_builder.exchange.character_file import write_character
from tangent_builder.exchange.files import FileProblem
from tangent_builder.exchange.readings import read_with_report
from tangent_builder.rules import evaluate
from tangent_builder.rules.costs.payers import cheapest_split
from tests.support import codes, judged, plain

SOLDIER = {
    "char-name": "Ines Kato",
    "starting-cp": 150,
    "char-species": "Human",
    "char-origin": "Urban",
    "char-faction": "The Coalition of Independent Worlds",
    "char-occu": "Soldier",
}


@pytest.fixture
def imported(tmp_path):
    def read(keys, base=SOLDIER):
        path = tmp_path / "Ines_Persona.json"
        path.write_text(json.dumps(base | keys))
        character, report = read_with_report(path)
        return character, "\n".join(report)

    return read


def ranks(**skills):
    return {f"skill-{key.replace('_', '-')}-rank": rank for key, rank in skills.items()}


def ids(entries):
    return [entry.id for entry in entries]


def test_our_own_file_has_nothing_to_report(tmp_path):
    write_character(plain(), tmp_path / "own.json")
    assert read_with_report(tmp_path / "own.json") == (plain(), [])


def test_a_whole_character_is_priced_by_the_rules(imported):
    keys = {"attr-agility": "3", "attr-reflex": 10, "attr-might": 0, "health": 40}
    skills = ranks(combat_ballistic=11, combat_defense=11, physical_piloting=11, social_bluff=11)
    more = ranks(mental_medicine=11, mental_history=11, mental_culture=11)
    character, _ = imported(keys | skills | more)
    evaluation = evaluate(character)
    # Human 10, Agility 15, Reflex 10 - 8 = 2, two steps of Health, and 77 ranks less 70 from pools.
    assert evaluation.ledger.spent == 10 + 15 + 2 + 2 + 7
    assert (evaluation.stat("check.reflex").value, evaluation.verdict) == (10, "legal")


@pytest.mark.parametrize(
    ("key", "written", "kind", "found", "guessed"),
    [
        ("char-species", "HUMANS", "species", "human", False),
        ("char-species", "Sha\u2019nor", "species", "shanor", False),
        ("char-species", "dwarf", "species", "dwerg", False),
        ("char-faction", "free-colony", "faction", "coalition-of-independent-worlds", False),
        ("char-faction", "Space Pirate Armada", "faction", "space-pirate", True),
        ("char-occu", "Solider", "occupation", "soldier", True),
    ],
)
def test_names_match_however_they_are_spelled(imported, key, written, kind, found, guessed):
    character, report = imported({key: written})
    assert character.background(kind) == found
    assert (f'Guessed that the {kind} "{written}"' in report) == guessed


def test_slugs_are_cut_from_the_end_and_the_group_tells_two_energies_apart(imported):
    character, _ = imported(ranks(social_pull_rank=3, combat_energy=4, meta_energy=2, combat_defence=1))
    assert evaluate(character).build.ranks == {"pull-rank": 3, "energy": 4, "elemental": 2, "defense": 1}


def test_two_skills_named_only_in_japanese_both_survive(imported):
    listed = [{"name": "書道", "rank": 2}, {"name": "茶道", "rank": 3}, {"name": "Stealth", "rank": 9}]
    keys = {"skill-social---name": "茶道", "skill-social---rank": 3, "skills": listed}
    evaluation = evaluate(imported(keys | ranks(physical_stealth=1))[0])
    named = {evaluation.book.skills[key].name: rank for key, rank in evaluation.build.ranks.items()}
    assert named == {"書道": 2, "茶道": 3, "Stealth": 1}


def test_a_pools_own_picks_go_to_the_highest_ranks(imported):
    skills = ranks(mental_history=6, mental_physics=5, mental_nature=4, mental_religion=1)
    character, _ = imported(skills, {"char-name": "", "char-occu": "Drifter"})
    assert set(character.picks.occupation.skills) == {"history", "physics", "nature"}
    assert character.skills.bp == {"religion": 1}


@pytest.mark.parametrize("seed", range(12))
def test_no_choice_of_picks_leaves_less_to_buy(seed):
    dice, book = Random(seed), judged().book
    keys = {kind: dice.choice(sorted(table)) for kind, table in book.backgrounds.items()}
    evaluation = judged(**keys)
    wanted = {skill: dice.randint(4, 11) for skill in dice.sample(sorted(book.skills), 9)}

    def paid_with(picks):
        # Hall's theorem: the worst set of skills is short by what the pools that list any of them lack.
        shares = [s for pool in judged(**keys, picks=picks).pools.values() for s in pool.shares]
        sets = (each for size in range(10) for each in combinations(wanted, size))
        return sum(wanted.values()) - max(
            sum(map(wanted.get, each)) - sum(s.points for s in shares if s.skills.intersection(each))
            for each in sets
        )

    options = {
        kind: combinations(free, min(pool.pick.count, len(free)))
        for kind, pool in evaluation.pools.items()
        if (free := [skill for skill in wanted if pool.could_list(skill)])
    }
    ways = (dict(zip(options, way, strict=True)) for way in product(*options.values()))
    best = max(paid_with({kind: {"skills": skills} for kind, skills in way.items()}) for way in ways)
    split = cheapest_split(evaluation, totals=wanted)
    assert sum(wanted.values()) - split.ranks["bp"].total() == best
    picks = {kind: {"skills": skills} for kind, skills in split.picks.items()}
    assert not {"pool-skill", "pool-overspent"} & set(codes(judged(**keys, picks=picks, skills=split.ranks)))


@pytest.mark.parametrize(
    ("stamina", "total", "steps"),
    [(0, 30, 0), (2, 38, 0), (2, 48, 2), (2, 45, 3), (2, 41, 1), (4, 46, 0), (0, 7, 0)],
)
def test_health_loses_folios_bonus(imported, stamina, total, steps):
    assert imported({"attr-stamina": stamina, "health": total})[0].health == steps


def test_free_picks_become_traits_of_the_background_that_has_room(imported):
    # Urban and Soldier both list Resourceful, and Urban's two free traits are needed for the others.
    names = ["Resourceful", "Tech Savvy", "Street-Fighting", "Cunning"]
    character, report = imported({"features": [{"name": name, "cp": 3} for name in names]})
    assert {trait.id: trait.from_ for trait in character.traits}["resourceful"] == "occupation"
    assert evaluate(character).ledger.spent == 10
    assert "Resourceful is a trait from the occupation" in report


def test_what_the_species_gives_is_not_bought(imported):
    born = next(each.entry for each in judged(species="dwerg").build.holdings if each.kind == "feature")
    grants = [{"name": name, "cp": 0, "category": "Species Inherent"} for name in (born.name, "Stone Song")]
    character, report = imported({"char-species": "Dwerg", "features": grants})
    assert (character.features, character.traits, character.homebrew) == ((), (), {})
    assert "comes with the species" in report
    assert "Stone Song" in character.notes


@pytest.mark.parametrize(
    "keys", [{"features": ["Awakened: Dimensional Discipline"]}, {"awakened": ["Dimension"]}]
)
def test_awakening_names_its_discipline(imported, keys):
    character, _ = imported(keys | {"attr-charisma": 2})
    assert [(each.id, each.choice) for each in character.features] == [("awakened", "dimension")]
    assert character.key_ability == "charisma"


def test_a_repeat_is_bought_only_where_the_feature_has_ranks(imported):
    character, _ = imported({"features": ["Steady", "steady", "Karmic Blessing", "Karmic Blessing"]})
    assert ids(character.features) == ["steady", "karmic-blessing", "karmic-blessing"]


@pytest.mark.parametrize(
    ("name", "cp", "bp", "choice"),
    [("Addiction", 0, 3, None), ("Addiction (Tea)", "6", 6, "Tea"), ("Addiction (Major, Tea)", 0, 9, "Tea")],
)
def test_a_disadvantage_gets_a_level_that_it_has(imported, name, cp, bp, choice):
    (taken,) = imported({"disadvantages": [{"name": name, "cp": cp}]})[0].disadvantages
    assert (taken.id, taken.bp, taken.choice) == ("addiction", bp, choice)


def test_a_specialization_brings_its_feature_once(imported):
    fields = [{"name": "Sabres", "baseSkillId": "combat-melee", "rank": 2}]
    for features in ([], ["Skill Specialisation"]):
        character, _ = imported(ranks(combat_melee=6) | {"specializations": fields, "features": features})
        assert [each.choice for each in character.features] == [("melee", "Sabres")]
        assert character.specializations == {"melee": {"Sabres": 2}}
        assert not codes(evaluate(character))


def test_what_has_no_match_is_custom_and_needs_approval(imported):
    backgrounds = {"char-species": "Zzyx", "char-origin": "Qoph", "char-faction": "Jub", "char-occu": "Wug"}
    lists = {key: [{"name": f"Odd {key}", "cp": 4}] for key in ("features", "disadvantages", "invocations")}
    lists["awakened"] = ["Dimension"]
    character, _ = imported(backgrounds | lists | ranks(mental_xenolore=2))
    evaluation = evaluate(character)
    # The invocation is a ninth finding, for having no rank in its skill.
    assert (len(character.homebrew), len(evaluation.faults)) == (8, 9)
    assert (codes(evaluation), evaluation.ledger.spent) == (["gm-approval"], 4 + 3 + 1)


def test_an_item_in_two_lists_is_one_item(imported):
    attack = {"name": "Rail carbine", "damage": "2d10 + 2", "type": "Ballistic", "score": "+9"}
    keys = {
        "attacks": [attack],
        "armor": [{"name": "Armoured vest"}],
        "armoring": [{"name": "Armored Vest", "qty": 2}],
    }
    gun, vest = imported(keys)[0].items
    assert (gun.custom.dice, gun.custom.skill, "+9" in gun.notes) == ("2d10+2", "ballistic", True)
    assert (vest.id, vest.quantity) == ("armored-vest", 2)


def test_starting_cp_never_raises_the_budget(imported):
    character, report = imported({"starting-cp": 400})
    assert evaluate(character).ledger.budget == 150
    assert "starting CP is 400" in report


def test_account_data_is_never_copied(imported):
    account = {"ownerUid": "secret", "authorHandle": "secret", "tags": ["@secret", "pilot"]}
    character, report = imported(
        account | {"character-doc-id": "secret", "gear": [{"name": "Yoyo", **account}]}
    )
    assert "secret" not in character.model_dump_json() + report
    assert "Account data is left out" in report
    assert "pilot" in character.notes


def test_the_id_follows_the_document_and_nothing_follows_the_order_of_keys(imported):
    keys = SOLDIER | {"character-doc-id": "abc", "zeta": 1, "alpha": 2} | ranks(social_bluff=9, mental_odd=9)
    first = imported(keys)
    assert imported(dict(reversed(keys.items())), {}) == first
    assert imported(keys | {"char-name": "Renamed"})[0].id == first[0].id
    assert imported(keys | {"character-doc-id": "abd"})[0].id != first[0].id


def test_a_story_element_is_read_from_its_persona(imported):
    element = {"personaData": SOLDIER, "fields": {"attr-strength": "3"}}
    wrapper = {"type": "TangentStoryElement", "version": "2.0"}
    assert imported({"element": element}, wrapper)[0] == imported({})[0]
    with pytest.raises(FileProblem, match="no character in it"):
        imported({"element": {"fields": {}}}, wrapper)


@pytest.mark.parametrize("command", ["import", "check", "show"])
def test_commands_tell_the_report(imported, command, tmp_path, capsys, monkeypatch):
    monkeypatch.setenv("TANGENT_HOME", str(tmp_path / ".home"))
    imported({"starting-cp": 400})
    with pytest.raises(SystemExit):
        run([command, str(tmp_path / "Ines_Persona.json" if command == "show" else tmp_path)])
    assert "starting CP is 400" in capsys.readouterr().out


def test_check_gives_scripts_the_report_as_notes(imported, tmp_path, capsys):
    _, report = imported({})
    with pytest.raises(SystemExit, match="0"):
        run(["check", "--json", str(tmp_path)])
    (record,) = json.loads(capsys.readouterr().out)
    notes = [each for each in record["findings"] if each["code"] == "imported"]
    assert [(each["severity"], each["message"]) for each in notes] == [
        ("note", n) for n in report.split("\n")
    ]
