"""Conversions from Folio, worked by hand."""

import json
from itertools import combinations, product
from random import Random

import pytest

from tangent_builder.cli.commands import run
from tangent_builder.exchange.character_file import write_character
from tangent_builder.exchange.files import FileProblem
from tangent_builder.exchange.import_report import ImportReport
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
        return character, "\n".join(report.lines)

    return read


def ranks(**skills):
    return {f"skill-{key.replace('_', '-')}-rank": rank for key, rank in skills.items()}


def ids(entries):
    return [entry.id for entry in entries]


def test_our_own_file_has_nothing_to_report(tmp_path):
    write_character(plain(), tmp_path / "own.json")
    assert read_with_report(tmp_path / "own.json") == (plain(), ImportReport())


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
        ("char-faction", "The Solar Ascendancy", "faction", "ascendancy", False),
        ("char-faction", "interstellar diplomatic corps", "faction", "interstellar-diplomats", False),
        ("char-faction", "Space Faith Pilgrimage", "faction", "space-religion", False),
        ("char-origin", {"name": "Spacer", "id": "x"}, "origin", "spacer", False),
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
    assert "traits from the occupation: Resourceful" in report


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
    assert "Left out: account data" in report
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
    summary = "<h3>Ines Kato</h3><p><strong>Species:</strong> Human</p>"
    filed = {"id": "e1", "title": "Ines Kato", "type": "Persona", "content": summary, "updatedAt": "2026"}
    assert imported({"element": element | filed}, wrapper)[0] == imported({})[0]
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


def test_what_was_edited_in_a_story_element_counts(imported):
    fields = {
        "attr-agility": "4",
        "attr-wisdom": "3",
        "features": '[{"name": "Steady", "ownerUid": "secret"}]',
    }
    element = {
        "type": "Persona",
        "title": "Ines Kato",
        "fields": fields,
        "content": "<p>Fled &amp; <em>hid</em>.</p><p>Twice.</p>",
        "customFields": [{"id": "1", "label": "Ship", "value": "Heron"}],
        "imageUrl": "data:image/png;base64,AAAA",
    }
    for persona in ({}, {"personaData": SOLDIER | {"attr-agility": 2}}):
        character, _ = imported({"element": element | persona}, {"type": "TangentStoryElement"})
        assert (character.name, character.abilities) == ("Ines Kato", {"agility": 4})
        assert (ids(character.features), character.portrait) == (["steady"], "AAAA")
        assert character.notes == "From Folio:\nShip: Heron\nStory text: Fled & hid.\nTwice."


@pytest.mark.parametrize(
    ("keys", "found"),
    [
        (ranks(physical_stealth=5, stealth=5), {"stealth": 5}),
        (ranks(heavy_weapons=3, attune=1), {"heavy-weapons": 3, "attune": 1}),
        (ranks(physical_endurance=0), {}),
    ],
)
def test_a_skills_id_may_lack_its_group(imported, keys, found):
    character, _ = imported(keys)
    assert (evaluate(character).build.ranks, character.homebrew, character.notes) == (found, {}, "")


def test_a_species_bonus_never_costs(imported):
    names = ["General Features", "Perceptive", "Steady", "Quick Study Habits", "Perceptive"]
    character, report = imported(
        {"features": [{"name": n, "cp": 0, "category": "Species Bonus"} for n in names]}
    )
    # A Human has one free feature.
    assert (ids(character.features), evaluate(character).ledger.spent) == (["perceptive"], 10)
    assert character.notes.endswith("General Features, Steady, Quick Study Habits")
    assert '"Steady"' in report


def test_equipped_entries_go_where_the_rules_have_them(imported):
    added = {"metaLevel": 1, "apCost": 2, "cpCost": 5, "cost": 5}
    powers = [{"name": name} | added for name in ("Steady", "Gills", "Sky Song")]
    features = [{"name": "Mist Walk", "type": "Special Ability"}]
    character, _ = imported({"special_abilities": powers, "features": features})
    assert (ids(character.features)[0], ids(character.augmentations)) == ("steady", ["gills"])
    assert (set(character.special_abilities), character.notes) == ({"Sky Song", "Mist Walk"}, "")


def test_an_invocation_goes_by_its_discipline(imported):
    powers = [{"name": "PROTECTION", "discipline": "Matter"}, {"name": "Hush", "meta_skill": "Shadow"}]
    character, _ = imported({"invocations": powers, "features": ["Awakened: Chaos Focus"]})
    skills = [evaluate(character).book.invocations[key].skill for key in character.invocations]
    assert (skills, character.features[0].choice) == (["enhancement", "shadow"], "entropy")


GUN = {"name": "Gull", "skill": "Ballistic", "range": ["200 ft"], "effect": ["2d8 Cold"], "ap": 2, "tl": 3}
FILLED = {"name": "Gull", "score": "+0", "damage": "1d10", "type": "Physical", "notes": "TL 3"}


@pytest.mark.parametrize(
    ("keys", "numbers"),
    [
        ({"weapons": [GUN]}, ("ballistic", "ballistic", "2d8", "cold", 200, 2)),
        ({"weapons": [GUN], "attacks": [FILLED]}, ("ballistic", "ballistic", "2d8", "cold", 200, 2)),
        (
            {"weapons": [GUN], "attacks": [FILLED | {"damage": "3d8"}]},
            ("ballistic", "ballistic", "3d8", "cold", 200, 2),
        ),
        (
            {"weapons": [{"name": "Gull", "classification": ["Rifle"]}]},
            ("ballistic",) * 2 + (None, "piercing", 0, 0),
        ),
        (
            {"weapons": [{"name": "Gull", "skill": "Heavy Energy"}]},
            ("heavy-energy", "energy", None, "fire", 0, 0),
        ),
        ({"attacks": [{"name": "Old laser carbine"}]}, ("energy", "energy", None, "fire", 0, 0)),
        (
            {"attacks": [{"name": "Laser sabre", "damage": "d8 slashing"}]},
            ("melee", "melee", "d8", "slashing", 0, 0),
        ),
    ],
)
def test_a_weapon_is_read_from_all_its_fields(imported, keys, numbers):
    (gun,) = (item.custom for item in imported(keys)[0].items)
    assert (gun.skill, gun.weapon_kind, gun.dice, gun.type, gun.range, gun.penetration) == numbers


def test_armor_covers_its_locations_and_a_mecha_is_a_vehicle(imported):
    coat = {"name": "Dock coat", "resistance": ["DR 3"], "location": ["Torso", "Left Arm", "Right Arm"]}
    character, _ = imported({"armoring": [coat], "mecha": [{"name": "Heron", "control": "Pilot"}]})
    assert [(each.custom.dr, each.custom.covers) for each in character.items] == [(3, ("torso", "arm"))]
    assert [(each.kind, each.notes) for each in character.companions] == [
        ("vehicle", "In Folio: control Pilot")
    ]


@pytest.mark.parametrize(
    ("name", "location", "fitted", "noted"),
    [
        ("Hammer Fist", ["Left Arm"], "left-arm", False),
        ("Hammer Fist", ["Right Hand"], "right-arm", False),
        ("Hammer Fist", ["Arms"], None, False),
        ("Hammer Fist", ["Head"], None, True),
        ("Hammer Fist (left arm)", [], "left-arm", False),
        ("Nightvision", ["Eyes"], None, False),
        ("Odd Knee", ["Left Leg"], "left-leg", False),
    ],
)
def test_an_augmentation_is_fitted_where_folio_has_it(imported, name, location, fitted, noted):
    character, _ = imported({"augmentations": [{"name": name, "location": location}]})
    assert (character.augmentations[0].location, bool(character.notes)) == (fitted, noted)
    assert not {"not-offered", "bad-homebrew"} & set(codes(evaluate(character)))


@pytest.mark.parametrize(
    ("entry", "bp"),
    [("Hates boats", 3), ({"name": "Hates boats", "cp": 0}, 0), ({"name": "Addiction", "cost": 6}, 6)],
)
def test_a_disadvantage_is_worth_what_folio_counts(imported, entry, bp):
    assert imported({"disadvantages": [entry]})[0].disadvantages[0].bp == bp


def test_notes_hold_only_what_a_person_wrote(imported):
    filed = {"id": "x1", "category": "gear", "updatedAt": "2026", "weight": 0, "component": [], "cpCost": 2}
    keys = {
        "features": [
            filed | {"name": "Steady", "is_ranked": False, "feature_category": "Skill", "note": "From Pa"}
        ],
        "gear": [
            filed | {"name": "Yoyo", "description": "<p>Red &amp; worn</p>", "material": ["Oak", "Tin"]}
        ],
        "backstory": "Born on a tug.",
        "notes": [{"text": "Backstory:\nBorn on a tug."}, {"title": "Debts", "text": "<p>Many</p>"}],
        "char-motive": "Revenge",
        "goals": "Revenge",
        "clothing": "Grey",
    }
    character, _ = imported(
        keys | {"current_health": 0, "current_hp": 0, "updatedAt": "2026", "plot-points": 2}
    )
    assert character.notes.split("\n") == [
        *("Debts", "<p>Many</p>", "", "From Folio:"),
        *("Current health: 0", "Steady: note From Pa", "Plot points: 2"),
    ]
    assert character.items[0].notes == "Red & worn\nIn Folio: material Oak, Tin"
    assert (character.personality, character.appearance) == ("Motive: Revenge", "Clothing: Grey")


def test_only_guesses_are_put_to_the_player(tmp_path):
    keys = {"attr-reflex": 5, "attr-might": 3, "health": 40, "features": ["Steady"], "ownerUid": "x"}
    (tmp_path / "export.json").write_text(json.dumps(SOLDIER | keys | ranks(social_bluff=4)))
    (guess,) = read_with_report(tmp_path / "export.json")[1].guesses
    assert guess.endswith("Might +1 and Reflex +3.")
