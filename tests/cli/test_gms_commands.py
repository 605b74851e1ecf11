import os
import sys

import pytest

from tangent_builder.campaign.campaign import core_campaign
from tangent_builder.cli import batch
from tangent_builder.exchange.campaign_file import dump_campaign
from tangent_builder.exchange.pack_file import pack_body, read_pack
from tangent_builder.rules import evaluate
from tangent_builder.rules.approvals import decision_on
from tests.brews import EXAMPLE, knack
from tests.support import features, plain

KIRA = {"id": "kira", "species": "human", "origin": "urban", "faction": "planetary", "occupation": "merchant"}
STRONG = {"abilities": {"strength": 6}}


def decided(approved, comment):
    evaluation = evaluate(plain(id="kira", **STRONG))
    return decision_on(evaluation, evaluation.faults[0], approved, comment)


@pytest.fixture
def rim(write):
    packs = [{"features": [knack(bp=5)]}]
    return write("rim.json", "campaign", budget=40, banned=["feature.quick"], packs=packs)


def carrying(entry):
    return {"features": features(entry["id"]), "homebrew": {"features": [entry]}}


@pytest.mark.parametrize(
    ("cheat", "caught"),
    [
        ({"budget": 900, "abilities": {"agility": 4, "wisdom": 4}}, {"unknown-key", "over-budget"}),
        ({"campaign": {"budget": 900}, "abilities": {"agility": 4, "wisdom": 4}}, {"over-budget"}),
        (STRONG | {"decisions": [decided(True, "").model_dump()]}, {"unknown-key", "ability-max"}),
        (carrying(knack(bp=0)), {"homebrew-differs"}),
        (carrying(knack("quick", bp=0)), {"homebrew-differs", "banned"}),
        (carrying(knack("mine", bp=0)), {"gm-approval"}),
        (carrying(knack("mine", bp=-50)), {"bad-homebrew"}),
        ({"homebrew": {"numbers": [{"budget": 900}]}}, {"bad-homebrew"}),
        ({"features": features("quick")}, {"banned"}),
        ({"features": [{"id": "knack", "approved": True}]}, {"unknown-key"}),
    ],
)
def test_a_file_edited_to_cheat_is_caught(tangent, write, rim, cheat, caught):
    result = tangent("check", write("kira.json", **KIRA | cheat), "--campaign", rim, "--json")
    [report] = result.json
    assert (result.code, report["budget"]) == (1, 40)
    assert caught <= {found["code"] for found in report["findings"] if found["severity"] != "note"}


def test_a_redefined_core_species_keeps_its_price_and_numbers(tangent, write):
    human = core_campaign().book.species["human"].model_dump(mode="json")
    better = {"species": [human | {"bp": 0, "abilities": {"strength": 5}}]}
    report = tangent("show", write("kira.json", **KIRA, homebrew=better), "--json").json
    assert (report["verdict"], report["spent"], report["stats"]["ability.strength"]) == (
        "needs-approval",
        10,
        0,
    )


@pytest.mark.parametrize(
    ("approved", "code", "line"),
    [(True, 0, "note:   Approved by the GM: Strength"), (False, 1, "illegal:   Refused by the GM: Strength")],
)
def test_check_shows_the_gms_decision_and_comment(tangent, write, tmp_path, approved, code, line):
    (tmp_path / "rim.json").write_bytes(
        dump_campaign(core_campaign().deciding(decided(approved, "So\x1b be it")))
    )
    arguments = ("check", write("kira.json", **KIRA | STRONG), "--campaign", "rim.json")
    result = tangent(*arguments)
    assert result.code == code
    assert line in result.out
    assert "The GM says: So\\x1b be it" in result.out
    assert [f["approved"] for f in tangent(*arguments, "--json").json[0]["findings"] if "approved" in f] == [
        approved
    ]


def test_diff_gives_the_changes_the_bp_and_the_verdict(tangent, write):
    old, new = write("old.json", **KIRA | STRONG), write("new.json", **KIRA, abilities={"strength": 4})
    lines = tangent("diff", old, new).out.splitlines()
    # Human is 10 BP, and a point of an ability 5.
    assert lines[:5] == [
        "Abilities",
        "  Strength bought 6 → 4",
        "",
        "BP: 40 of 150 → 30 of 150",
        "Verdict: Needs approval → Legal",
    ]
    assert lines[5].startswith("Gone: Strength is bought to +6")
    record = tangent("diff", old, new, "--json").json
    assert (record["old"]["spent"], record["new"]["verdict"]) == (40, "legal")
    assert [(c["path"], c["before"], c["after"]) for c in record["changes"]] == [
        ("abilities.strength", "6", "4")
    ]
    assert tangent("diff", old, old).out.startswith("No changes.")
    assert tangent("diff", old, "missing.json").code == 2


def test_pack_check_lists_every_problem_and_goes_on(tangent, write):
    bad = write("bad.json", "pack", features=[knack(f"k{n}", category="nope") for n in range(7)])
    result = tangent("pack", "check", bad, "missing.json", EXAMPLE)
    lines = result.out.splitlines()
    assert (result.code, len(lines)) == (2, 9)
    assert lines[6] == 'bad.json: Feature "k6": it refers to "category.nope", which no pack defines.'
    assert lines[8].endswith("is fit to use, with 3 entries.")
    assert tangent("pack", "check", EXAMPLE).code == 0


def test_a_campaign_names_the_faulty_entry_of_its_homebrew(tangent, write):
    rim = write("rim.json", "campaign", packs=[{"features": [knack()]}, {"features": [knack()]}])
    result = tangent("check", write("kira.json", **KIRA), "--campaign", rim)
    assert result.code == 2
    assert 'rim.json: packs: Feature "knack" is defined twice.' in result.err


def test_finish_writes_a_character_that_opens_whole_without_the_campaign(tangent, write):
    rim = write("rim.json", "campaign", packs=[pack_body(read_pack(EXAMPLE))])
    start = write("start.json", species="drifter")
    assert tangent("finish", start, "-o", "done.json", "--campaign", rim).code == 0
    [report] = tangent("check", "done.json", "--json").json
    assert {found["code"] for found in report["findings"] if found["severity"] != "note"} == {"gm-approval"}


def tripping_on(name, trip):
    return lambda character, campaign: trip() if character.name == name else evaluate(character, campaign)


def test_a_fault_of_ours_on_one_file_does_not_stop_the_rest(tangent, write, monkeypatch):
    monkeypatch.setattr(batch, "evaluate", tripping_on("a", lambda: 1 / 0))
    result = tangent("check", *(write(f"{name}.json", **KIRA, name=name) for name in "ab"), "--json")
    assert (result.code, [report["verdict"] for report in result.json]) == (2, ["unreadable", "legal"])
    assert (
        "a.json: met a fault in Tangent Builder (ZeroDivisionError"
        in result.json[0]["findings"][0]["message"]
    )


@pytest.mark.skipif(sys.platform != "linux", reason="Workers are used on Linux only.")
@pytest.mark.parametrize("lost_at", ["none", "n060"])
def test_workers_keep_the_order_and_the_campaign_even_if_one_is_lost(
    tangent, write, rim, monkeypatch, lost_at
):
    names, parent = [f"n{n:03}" for n in range(2 * batch.FILES_PER_WORKER)], os.getpid()

    def dying(character, campaign):
        if character.name == lost_at and os.getpid() != parent:
            os._exit(1)
        return evaluate(character, campaign)

    monkeypatch.setattr(batch, "evaluate", dying)
    monkeypatch.setattr(os, "sched_getaffinity", lambda _: {0, 1})
    for name in names:
        write(f"all/{name}.json", **KIRA, name=name)
    reports = tangent("check", "all", "--campaign", rim, "--json").json
    assert [(report["name"], report["budget"]) for report in reports] == [(name, 40) for name in names]
