import json
from pathlib import Path


def test_the_same_seed_writes_the_same_legal_file(tangent):
    for seed, name in ((7, "a.json"), (7, "b.json"), (8, "c.json")):
        assert tangent("random", "--seed", seed, "-o", name).code == 0
    assert Path("a.json").read_bytes() == Path("b.json").read_bytes() != Path("c.json").read_bytes()
    assert tangent("check", "a.json", "c.json").code == 0


def test_finish_spends_the_campaign_s_budget_and_lists_the_changes(tangent, write):
    start, campaign = (
        write("start.json", name="Ash", occupation="soldier"),
        write("c.json", "campaign", budget=120),
    )
    result = tangent("finish", start, "-o", "out.json", "--campaign", campaign)
    assert "Ash, legal, 120 of 120 BP" in result.out
    assert "Skills: Defense 0 → " in result.out
    assert tangent("check", "out.json", "--campaign", campaign).code == 0


def test_finish_overwrites_neither_its_input_nor_a_sheet(tangent, write):
    start = write("start.json")
    before = Path(start).read_bytes()
    assert tangent("finish", start, "-o", start).code == 2
    assert tangent("finish", start, "-o", "sheet.pdf").code == 2
    assert Path(start).read_bytes() == before
    assert not Path("sheet.pdf").exists()


def test_random_keeps_the_archetype_and_species_that_it_is_given(tangent):
    result = tangent(
        "random", "--seed", 1, "--archetype", "beast-handler", "--species", "mondi", "-o", "a.json"
    )
    made = json.loads(Path("a.json").read_text(encoding="utf-8"))
    assert (result.code, made["archetype"], made["species"]) == (0, "beast-handler", "mondi")
    assert len(made["companions"]) == 1


def test_random_refuses_an_unknown_or_banned_id(tangent, write):
    campaign = write("c.json", format="tangent-campaign", version=1, name="Ash", banned=["species.mondi"])
    for option, word, said in (
        ("--archetype", "shock", '"shock-trooper"'),
        ("--species", "mondi", "bans Mondi"),
    ):
        result = tangent("random", "--seed", 1, option, word, "--campaign", campaign, "-o", "a.json")
        assert (result.code, said in result.err, Path("a.json").exists()) == (2, True, False)
