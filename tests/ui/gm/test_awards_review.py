from tests.ui.gm.gm import changes_shown, drop, rows, sit_down, submit


def test_the_gm_confirms_awards_and_sees_what_was_bought_since(start, tmp_path):
    gm, awards = sit_down(start()), [{"points": 2, "reason": "Session"}, {"points": 5, "reason": "Chapter"}]
    drop(gm, submit(tmp_path, "ada", awards=awards))
    assert rows(gm) == [("▲ Needs approval", "Ada")]
    gm.click("Confirm both awards")
    assert rows(gm) == [("✓ Legal", "Ada")]
    for spent in ({"vitality": 1}, {"health": 1}):
        awards.append({"points": 1, "spent": spent})
        drop(gm, submit(tmp_path, "ada", awards=awards))
    view = gm.screen.review.case
    since_approval, since_last = changes_shown(view).split("Since the last version")
    assert since_approval.startswith("Since the last approval (10 → 12 BP)\nWhat\nBefore\nAfter\nAward 3\n")
    assert ("Vitality\n30\n35" in since_approval, "Vitality" in since_last) == (True, False)
    assert "1 point, 1 spent, balance 147. Not confirmed\n    Health +5 (1)" in view.awards.toPlainText()
