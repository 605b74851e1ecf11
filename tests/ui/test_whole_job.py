from pypdf import PdfReader

from tangent_builder.exchange.readings import read_character
from tangent_builder.ui.builder.steps.background.page import EXTRA


def take(player, name):
    player.press("Ctrl+F")
    player.type(name)
    player.press("Return")


def test_a_character_is_built_kept_and_printed(start, tmp_path):
    player = start()
    player.click("Build my first character")
    player.type("Ada Quill")
    assert player.screen.side.verdict.text() == "Draft: 4 choices to go"
    for background in ("Human", "Militaristic", "Mercenary", "Soldier"):
        player.press("Ctrl+PgDown")
        take(player, background)
    player.step("abilities")
    for name in ["Agility"] * 3 + ["Stamina"] * 2 + ["Reflex"]:
        player.click(f"Raise {name} bought")
    player.click("Next step")
    for key in ("vitality", "vitality", "health"):
        player.click(player.screen.page.tracks[key].stepper.more.accessibleName())
    player.click("Next step")
    take(player, "Nightmares")
    player.click(player.screen.page.picker.take.accessibleName())
    player.press("Ctrl+PgDown", "Ctrl+PgDown")
    player.type("Iron Will")  # Enter would take the Wisdom that it needs as well.
    player.click(player.screen.page.picker.take.accessibleName())
    player.click("Previous step")
    take(player, "Medicine")
    player.type("4")
    player.press("Return")
    for _ in ("features", "powers", "augmentations", "property", "companions", "person", "review"):
        player.click("Next step")

    player.screen.page.tabs.setCurrentIndex(1)
    unmet = player.screen.page.report.findings.rows[0]
    assert "Iron Will needs Wisdom 1 (now 0)" in unmet.message.text()
    unmet.setFocus()
    player.press("Return")
    assert player.screen.page.picker.offer.entry.name == "Iron Will"
    player.step("abilities")
    player.click("Raise Wisdom bought")
    player.step("review").tabs.setCurrentIndex(1)

    # Human 10, six ability points 30, Reflex 1, Vitality 2, Health 1; Medicine and Iron Will are free.
    assert player.screen.page.report.verdict.text() == "✓ Legal"
    assert player.screen.page.report.summary.text() == "44 of 152 BP spent. It breaks no rule."
    built = player.screen.editor.character
    player.press("Ctrl+L")
    assert player.window.close()

    player = start()
    player.press("Return")
    assert player.screen.editor.character == built
    player.step("review")
    player.click("Export PDF…")
    player.choose_file(tmp_path / "ada")

    text = " ".join(" ".join(page.extract_text() for page in PdfReader(tmp_path / "ada.pdf").pages).split())
    assert "Ada Quill" in text
    for expected in (
        "Reflex +9",  # 2 + 2 x Agility 3 + 1 bought
        "Fortitude +6",  # 2 + 2 x Stamina 2
        "Willpower +6",  # 2 + 2 x Wisdom 1 + 2 from Iron Will
        "VITALITY 40",  # 30 + two steps of 5
        "HEALTH 35",
        "Medicine +5",  # 4 ranks + Wisdom 1
        "Budget 152 Spent 44 Left 108 Verdict: Legal",
    ):
        assert expected in text
    assert read_character(tmp_path / "ada.pdf") == built


def test_a_large_flyer_is_built_and_printed(start, tmp_path):
    player = start()
    player.click("Build my first character")
    player.type("Kestrel")
    for background in ("Praeti", "Militaristic", "Mercenary", "Soldier"):
        player.press("Ctrl+PgDown")
        take(player, background)
    player.step("species").tabs.setCurrentIndex(EXTRA)
    take(player, "Large")
    player.step("abilities")
    for name in ["Agility"] * 3 + ["Strength"]:
        player.click(f"Raise {name} bought")
    player.step("features")
    take(player, "Soar")

    # Large is +2 Strength and -2 Agility; Defense leaves the size out.
    expected = {"ability.strength": "+3", "ability.agility": "+1", "check.might": "8", "check.reflex": "4"}
    expected["defense"] = "3"
    assert {key: player.screen.side.tiles[key].value.text() for key in expected} == expected
    table = player.step("vitality").paces
    items = map(table.topLevelItem, range(table.topLevelItemCount()))
    feet = {item.text(0).strip(): item.text(1) for item in items}
    # Fly 30, doubled by the size: x2, then x5 and x9 with Soar, and a half.
    assert [feet[pace] for pace in ("Sail", "Surge", "Dive", "Hover")] == ["120", "300", "540", "30"]

    player.step("review")
    player.click("Export PDF…")
    player.choose_file(tmp_path / "kestrel")
    text = " ".join(
        " ".join(page.extract_text() for page in PdfReader(tmp_path / "kestrel.pdf").pages).split()
    )
    assert all(words in text for words in ("Large", "Might +8", "Reflex +4", "Soar"))
