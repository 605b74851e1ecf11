from tests.support import plain


def test_a_level_shows_its_price_first_and_can_be_given_back(editing):
    player = editing(plain())
    page = player.step("technology")
    assert "Tech Level\n3\n4" in page.details.toPlainText().replace("\xa0", " ")
    player.click("Buy Tech Level 4 · 10 BP")
    player.click("Buy Tech Level 5 · 10 BP")
    assert page.editor.character.extra_tech_levels == 2
    assert not page.buy.isEnabled()
    player.screen.follow(next(f for f in page.editor.evaluation.findings if f.code == "tech-level"))
    player.press("Space")
    assert page.editor.character.extra_tech_levels == 1


def test_trained_skills_come_first_and_no_more_are_picked_than_the_level_gives(editing):
    player = editing(plain(skills={"bp": {"stealth": 4}}))
    page = player.step("technology")
    first = page.picks.list.topLevelItem(0)
    assert [first.text(column) for column in range(3)] == ["Stealth", "4", "+4 → +7"]
    for name in ("stealth", "melee", "medicine", "bluff", "survival", "piloting"):
        player.fill("Search skills", name)
        player.press("Return")
    assert page.editor.character.picks.technology.skills == (
        "stealth",
        "melee",
        "medicine",
        "bluff",
        "survival",
    )
    assert first.text(2) == "+4 → +7"
    page.picks.search.clear()
    player.click_row(page.picks.list, 0)
    player.press("Space")
    assert "stealth" not in page.editor.character.picks.technology.skills
