"""The window refuses an edit after which the character could not be read back."""

from tangent_builder.exchange.readings import read_character
from tests.support import plain
from tests.ui.player import in_library


def test_text_past_the_limit_is_refused_and_the_rest_reads_back(editing, tmp_path):
    player = editing(plain(name="Ada", companions=[{"notes": "x" * 199_000}] * 15))
    field = player.step("concept").description
    field.input.setPlainText("Short")
    field.input.setPlainText("y" * 20_000)
    assert "3,000,000 characters" in player.read_message()
    assert field.text() == in_library()[0].description == "Short"
    assert player.screen.notice.isHidden()
    player.step("review")
    player.click("Export character…")
    player.choose_file(tmp_path / "ada.tangent.json")
    assert read_character(tmp_path / "ada.tangent.json") == player.screen.editor.record
