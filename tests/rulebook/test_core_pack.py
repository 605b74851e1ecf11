import json
import shutil

import pytest

from tangent_builder.bundled import RESOURCES
from tangent_builder.planning.offers import (
    Offer,
    augmentation_offers,
    disadvantage_offers,
    feature_offers,
    is_playable,
    trait_offers,
)
from tangent_builder.reports.describe import facts
from tangent_builder.rulebook.packs import core_rulebook, load_rulebook
from tangent_builder.rulebook.rulebook import PackError
from tangent_builder.rulebook.validation.references import check_references
from tangent_builder.rules import evaluate
from tests.support import codes, features, judged

BOOK = core_rulebook()
BACKGROUNDS = [(kind, entry) for kind, table in BOOK.backgrounds.items() for entry in table.values()]


def test_pack_holds_the_whole_catalogue():
    tables = ("species", "trait", "origin", "faction", "occupation", "skill", "feature", "disadvantage")
    assert [len(BOOK.tables[kind]) for kind in tables] == [84, 120, 11, 40, 13, 93, 242, 25]
    later = (
        BOOK.tech_levels,
        BOOK.items,
        BOOK.upgrades,
        BOOK.augmentations,
        BOOK.invocations,
        BOOK.archetypes,
    )
    assert [len(table) for table in later] == [6, 80 + 37 + 6 + 17 + 45, 14, 216, 139 + 19, 100]
    assert len(BOOK.sizes) == 14


def test_every_playable_background_makes_a_legal_character_and_the_rest_need_approval():
    for kind, entry in BACKGROUNDS:
        awakened = {"features": features(("awakened", "mental")), "key_ability": "wisdom"}
        evaluation = judged(**{kind: entry.id}, **(awakened if entry.id == "adept" else {}))
        assert codes(evaluation) == ([] if is_playable(BOOK, entry) else ["gm-approval"]), entry.id
        assert all(stat.value is None or isinstance(stat.value, int) for stat in evaluation.stats.values())


def test_templates_and_lore_only_factions_are_not_playable():
    closed = {entry.id for _, entry in BACKGROUNDS if not is_playable(BOOK, entry)}
    assert closed >= {"shell", "eakren", "awakened-animal", "draconian-order", "silvermoon-vanguard", "nian"}
    assert closed.isdisjoint({"human", "mekan", "radiant-impyrium", "adept"})


@pytest.mark.trial
def test_every_entry_can_be_taken_and_its_offer_agrees_with_the_judgement():
    strong = dict.fromkeys(BOOK.abilities, 3)
    skills = {"bp": {"melee": 6, "alertness": 6}}
    base = judged(abilities=strong, skills=skills, key_ability="wisdom")
    offers = feature_offers(base) + disadvantage_offers(base)
    offers += [Offer(base, item, "property") for item in BOOK.items.values() if not item.innate]
    offers += augmentation_offers(judged(faction="syndicate", features=features("augmented")))
    for kind, entry in BACKGROUNDS:
        if kind != "faction" and entry.id != "adept" and is_playable(BOOK, entry):
            offers += trait_offers(judged(**{kind: entry.id}, abilities=strong), kind)
    for offer in {id(offer.entry): offer for offer in offers}.values():
        after = evaluate(offer.take(offer.suggested_picks)(offer.evaluation.character))
        hard = set(codes(after)) & {"prerequisite", "duplicate", "not-offered", "unknown-id", "capacity"}
        assert bool(hard) == bool(offer.obstacle), offer.entry.id
        assert offer.needs_approval == any(
            f.severity == "needs-approval" and f.code != "disadvantage-max" for f in after.faults
        ), offer.entry.id
        assert all(stat.explain() for stat in after.stats.values())


def test_every_entry_can_be_described_in_plain_words():
    for table in BOOK.tables.values():
        for entry in table.values():
            assert not any("$" in text or "skill." in text[:-1] for _, text in facts(BOOK, entry)), entry.id
    dar = dict(facts(BOOK, BOOK.species["dar"]))
    assert dar["Abilities"] == "Agility +1, 1 free +1 on any ability"
    assert "derived" in dict(facts(BOOK, BOOK.species["alterian"]))["Cost"]
    assert "the row prints 21" in BOOK.species["dar"].note


def _feature(pack, feature):
    return next(entry for entry in pack["features"] if entry["id"] == feature)


@pytest.mark.parametrize(
    ("change", "said"),
    [
        ({"effects": [{"add": 1, "to": "skill.mele"}]}, 'Feature "dodge": it refers to "skill.mele"'),
        ({"effects": [{"add": 1, "to": "skill.$choice"}]}, r'refers to "skill.\$choice"'),
        ({"requires": [{"any": [{"has": "feature.doge"}]}]}, 'refers to "feature.doge"'),
        ({"requires": [{"has": "feature.mobility"}]}, "Prerequisites run in a circle"),
        ({"id": "quick"}, '"quick" is defined twice'),
        ({"efects": []}, r"features.json: features.\d+.efects"),
    ],
)
def test_a_faulty_pack_is_refused_at_load(tmp_path, change, said):
    folder = shutil.copytree(RESOURCES / "packs" / "core", tmp_path / "pack")
    pack = json.loads((folder / "features.json").read_bytes())
    _feature(pack, "dodge").update(change)
    (folder / "features.json").write_text(json.dumps(pack))
    with pytest.raises(PackError, match=said):
        check_references(load_rulebook(folder))


def test_the_core_packs_references_resolve_and_never_run_in_a_circle():
    check_references(BOOK)
