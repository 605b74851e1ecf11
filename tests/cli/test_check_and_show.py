import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support import case_path

SOLDIER = case_path("soldier")


@pytest.mark.parametrize(
    ("other", "code"), [("soldier-reordered", 0), ("ability-5", 1), ("one-over-budget", 1), ("absent", 2)]
)
def test_the_exit_code_is_that_of_the_worst_file(tangent, other, code):
    assert tangent("check", case_path(other), SOLDIER).code == code


def test_check_json_keeps_the_contract(tangent):
    [report] = tangent("check", case_path("one-over-budget"), "--json").json
    assert list(report) == ["file", "name", "verdict", "budget", "spent", "findings"]
    assert (report["verdict"], report["budget"], report["spent"]) == ("illegal", 152, 153)
    assert list(report["findings"][0]) == ["code", "severity", "path", "message"]


def test_an_unreadable_file_does_not_stop_the_others(tangent):
    Path("empty.tangent.json").touch()
    bad, good = tangent("check", "empty.tangent.json", SOLDIER, "--json").json
    assert (bad["verdict"], good["verdict"]) == ("unreadable", "legal")
    assert bad["findings"][0]["message"] == "empty.tangent.json: is empty."
    text = tangent("check", "empty.tangent.json", SOLDIER).out
    assert "UNREADABLE      empty.tangent.json: is empty." in text
    assert "Sample Soldier, 152 of 152 BP" in text
    assert "2 files: 1 legal, 1 unreadable." in text


def test_a_folder_is_searched_for_what_players_send(tangent, write):
    sent = ["in/a.tangent (1).json", "in/b.json", "in/late/C.TANGENT.JSON", "in/printed.pdf"]
    for name in (*sent, "in/._a.tangent.json", "in/.git/d.tangent.json", "in/notes.txt"):
        write(name)
    write("in/rim.json", "campaign")
    Path("in/notes.txt").write_text("Bring dice.")
    reports = tangent("check", "in", "in/b.json", "--json").json
    assert [Path(report["file"]).as_posix() for report in reports] == sent


def test_an_empty_folder_is_not_a_pass(tangent):
    result = tangent("check", ".")
    assert (result.code, "no character files" in result.out) == (2, True)


def test_the_campaign_sets_the_budget(tangent, write):
    campaign = write("rim.json", "campaign", budget=175)
    assert tangent("check", case_path("one-over-budget"), "--campaign", campaign).code == 0
    assert tangent("show", SOLDIER, "--campaign", campaign, "--json").json["budget"] == 177


def test_a_bad_campaign_judges_nobody(tangent, write):
    result = tangent("check", SOLDIER, "--json", "--campaign", write("rim.json", "campaign", budgit=1))
    assert (result.code, result.out) == (2, "")
    assert 'rim.json: "budgit"' in result.err


def test_show_json_keeps_the_contract(tangent):
    shown = tangent("show", SOLDIER, "--json").json
    assert (shown["name"], shown["budget"], shown["spent"]) == ("Sample Soldier", 152, 152)
    assert (shown["costs"]["species"], sum(shown["costs"].values())) == (10, 152)
    assert (shown["stats"]["check.reflex"], shown["stats"]["skill.ballistic"]) == (15, 21)


def test_a_non_ability_is_null(tangent, write):
    shown = tangent("show", write("a.json", non_abilities=["strength"]), "--json").json
    assert shown["stats"]["ability.strength"] is None


def test_show_explains_each_number(tangent):
    text = tangent("show", SOLDIER).out
    assert re.search(r"Reflex +15 +2 base \+ 8 \(2 × Agility 4\)", text)
    assert re.search(r"Species +Human +-10", text)
    assert "the day after a nightmare" in text


def test_users_text_is_never_markup_or_a_terminal_code(tangent, write):
    name = "[/bold] :smile: \x1b]0;x\x07\nLEGAL\u202e"
    file = write("a.json", name=name, species=name)
    tangent("import", file)
    for command in (["check", file], ["show", file], ["list"], ["import", file], ["export", name, "-o", "b"]):
        text = tangent(*command).out
        assert r"[/bold] :smile: \x1b]0;x\x07\nLEGAL\u202e" in text
        assert not set(text) & set("\x1b\x07\u202e")
    assert tangent("show", file, "--json").json["name"] == name


def test_check_loads_nothing_heavy_and_suits_any_encoding(tangent, write):
    command = [
        sys.executable,
        "-X",
        "importtime",
        "-m",
        "tangent_builder",
        "check",
        write("a.json", name="霧"),
    ]
    done = subprocess.run(command, capture_output=True, env=os.environ | {"PYTHONIOENCODING": "latin-1"})
    assert (done.returncode, rb"\u9727" in done.stdout) == (1, True)
    assert not re.findall(rb"\| +(PySide6|sqlalchemy|reportlab|pypdf|rich)\b", done.stderr)
