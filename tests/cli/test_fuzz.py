"""Good files read the same however they were saved. Damaged ones are worked out or refused: no traceback.

TANGENT_FUZZ is the number of files of each kind.
"""

import json
import os
import sqlite3
from contextlib import closing, suppress
from copy import deepcopy
from functools import partial
from io import BytesIO
from pathlib import Path
from random import Random
from tempfile import mkdtemp
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tangent_builder.dice.dice import Dice
from tangent_builder.dice.rolls import Rolls
from tangent_builder.exchange.character_file import dump_character
from tangent_builder.exchange.encounter_file import dump_encounter, parse_encounter, read_encounter
from tangent_builder.exchange.files import FileProblem
from tangent_builder.exchange.readings import read_character
from tangent_builder.play.encounter.fight import Fight
from tangent_builder.play.encounter.forecast import forecast
from tangent_builder.play.encounter.turns import end_round, next_turn, roll_initiative
from tangent_builder.play.outcome import Refusal
from tangent_builder.rules import evaluate
from tangent_builder.sheet.render import render_sheet
from tests.cli.good_files import ADA, BREWED, COMMANDS, KINDS, PACK, good, written
from tests.play.encounter.sides import CORE
from tests.support import case, install_released

FILE = "fuzzed (1).txt"
ROUNDS = int(os.environ.get("TANGENT_FUZZ", "12"))
ODD_VALUES = [
    *(None, True, 0, 1, -1, 20, 999, 9_999, -9_999, 2.5, 10**30, "", " ", "٣", "²", "0d0", "40d100", "1/0"),
    *("<b>&", "\x00\x1b[2J", "../x", "שָׁלוֹם", "น้ำ", "\u0301", "\u202e", "🧑‍🚀", "W" * 1_000, "a\nb"),
    *([], {}, [[]], [{}], [""], {"": 1}, {"id": ""}),
]
AIMED = {"companions": "companions", "effects": "homebrew"}
SAVED_AS = {
    "Notepad's UTF-8": lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
    "PowerShell's UTF-16": lambda text: f"\n{text}\n".encode("utf-16"),
    "4.0 for 4": lambda text: json.dumps(json.loads(text, parse_int=float)).encode(),
    '"4" for 4': lambda text: json.dumps(json.loads(text, parse_int=str)).encode(),
}


@pytest.fixture
def reading(tangent, write, tmp_path, monkeypatch):
    """Gives a file to the command that reads its kind, each time with a new library."""
    write("brewed.json", **BREWED)
    write("ada.json", **written(ADA))
    monkeypatch.setattr("tangent_builder.cli.encounter.forecast", partial(forecast, trials=5))

    def read(kind, data):
        monkeypatch.setenv("TANGENT_HOME", mkdtemp(dir=tmp_path))
        Path(FILE).write_bytes(data)
        return tangent(*COMMANDS.get(kind, ("show",)), FILE)

    return read


def check(result, seed):
    said = result.out + result.err
    assert result.code == 0 or FILE in said, seed
    assert not any(sign in said for sign in ("met a fault", "\x00", "\x1b[2J")), seed


@pytest.mark.parametrize("kind", KINDS)
def test_a_file_reads_the_same_however_it_was_saved(reading, kind):
    text = json.dumps(good(kind)[-1], indent=1, ensure_ascii=False)
    first = reading(kind, text.encode())
    assert first.code == 0, first.err
    for way, save in SAVED_AS.items():
        assert reading(kind, save(text)) == first, way


def slots(node):
    for key in list(node) if isinstance(node, dict) else range(len(node)):
        yield node, key
        if isinstance(node[key], dict | list):
            yield from slots(node[key])


def damaged(kind, seed):
    dice = Random(f"{kind} {seed}")
    document = deepcopy(dice.choice(good(kind)))
    for _ in range(dice.randint(1, 3)):
        every = list(slots(document.get(AIMED.get(kind)) or document))
        node, key = dice.choice(every)
        pool = dice.choice([ODD_VALUES, [other[at] for other, at in every]])
        # A value of the same type gets past the schema, and so reaches further.
        alike = [value for value in pool if type(value) is type(node[key])]
        if dice.random() < 0.1 and len(every) > 9:
            del node[key]
        else:
            node[key] = deepcopy(dice.choice(alike if alike and dice.random() < 0.85 else pool))
    return json.dumps(document)


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.trial
def test_a_damaged_file_is_worked_out_or_refused(reading, tangent, kind):
    for seed in range(ROUNDS):
        check(result := reading(kind, damaged(kind, seed).encode()), seed)
        if result.code:
            continue
        if kind == "reply":
            assert tangent("list", "--json").json[0]["verdict"] != "unreadable", seed
        elif kind == "encounter":
            fight = Fight(read_encounter(Path(FILE)), CORE)
            for action in (roll_initiative, next_turn, end_round):
                with suppress(Refusal):
                    fight = action(fight, Rolls(seed=1))
            assert parse_encounter(dump_encounter(fight.encounter), "saved") == fight.encounter, seed
            assert tangent("import", FILE).code == 0, seed
        elif kind not in COMMANDS and seed % 4 == 0:
            assert render_sheet(evaluate(read_character(Path(FILE)))).startswith(b"%PDF"), seed


def with_bytes_damaged(data, seed, *, same_length=False):
    dice = Random(seed)
    at = len(data) - 1 - dice.randrange(dice.choice([200, min(20_000, len(data)), len(data)]))
    junk = dice.randbytes(dice.randrange(9))
    return data[:at] + junk + data[at + (len(junk) if same_length else dice.randrange(99)) :]


def test_a_damaged_zip_is_judged_or_refused(tangent):
    with ZipFile(buffer := BytesIO(), "w", ZIP_DEFLATED) as archive:
        for name in ("Zoë.json", "party/b.json"):
            archive.writestr(ZipInfo(name), json.dumps(written(ADA)), ZIP_DEFLATED)
    for seed in range(4 * ROUNDS):
        Path(FILE).write_bytes(with_bytes_damaged(buffer.getvalue(), seed, same_length=seed % 4 > 0))
        check(tangent("check", FILE), seed)


def damage_a_cell(path, dice):
    with closing(sqlite3.connect(path)) as connection, connection, suppress(sqlite3.IntegrityError):
        tables = [name for (name,) in connection.execute("SELECT name FROM sqlite_master WHERE type='table'")]
        table = dice.choice(
            [name for name in tables if connection.execute(f"SELECT 1 FROM {name}").fetchone()]
        )
        column = dice.choice(connection.execute(f"PRAGMA table_info({table})").fetchall())[1]
        junk = dice.choice(
            [None, -1, 2.5, 1e300, "", "x", "{}", "[1]", "\x1b[2J", b"\xff", b"{}", "W" * 2_000]
        )
        connection.execute(
            f'UPDATE {table} SET "{column}" = ? WHERE rowid IN (SELECT min(rowid) FROM {table})', [junk]
        )


@pytest.mark.trial
def test_a_damaged_backup_is_imported_or_refused_and_spoils_no_library(tangent, home, tmp_path, monkeypatch):
    install_released("gm.sqlite", home)
    Path("pack.json").write_text(json.dumps(PACK))
    Path("reply.json").write_text(json.dumps(good("reply")[0]))
    Path("dock.json").write_text(json.dumps(good("encounter")[0]))
    Path("ada.json").write_bytes(dump_character(ADA))
    assert tangent("import", "pack.json", "ada.json", "reply.json", "dock.json").code == 0
    assert tangent("backup", "-o", "good").code == 0
    for seed in range(ROUNDS // 2):
        monkeypatch.setenv("TANGENT_HOME", mkdtemp(dir=tmp_path))
        data = Path("good").read_bytes()
        Path(FILE).write_bytes(data if seed % 3 else with_bytes_damaged(data, seed, same_length=seed % 2))
        if seed % 3:
            damage_a_cell(FILE, Random(seed))
        if seed % 4 > 1:
            tangent("import", "good")
        check(tangent("import", FILE, *["--update"] * (seed % 5 > 1)), seed)
        assert tangent("list").code == tangent("import", "good", "--update").code == 0, seed


def test_a_damaged_sheet_gives_a_character_or_is_refused(tmp_path):
    sheet, path = render_sheet(evaluate(case("soldier"))), tmp_path / "sheet.pdf"
    for seed in range(ROUNDS):
        path.write_bytes(with_bytes_damaged(sheet, seed))
        with suppress(FileProblem):
            assert evaluate(read_character(path)).verdict


@settings(max_examples=10 * ROUNDS)
@given(st.text("0123456789dD+- \t٣²İx", max_size=12) | st.text())
def test_dice_are_refused_in_our_words_or_read_back_the_same(text):
    try:
        dice = Dice.parse(text)
    except ValueError as error:
        assert str(error).startswith((repr(text), "Dice are written"))
    else:
        assert dice.flat < 0 or Dice.parse(str(dice)) == dice
