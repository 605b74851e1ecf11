"""Real processes on one library: killed while they save, and at work side by side."""

import os
import random
import signal
import sqlite3
import subprocess
import sys
import time
from contextlib import closing
from dataclasses import replace
from itertools import takewhile
from pathlib import Path

import pytest

from tangent_builder.exchange.character_file import write_character
from tangent_builder.library.store import Library
from tangent_builder.rules.campaign import core_campaign
from tangent_builder.rules.schema.pack import Pack
from tests.support import plain
from tests.ui.player import in_library, stock

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="The writer forks.")
KILLS = int(os.environ.get("TANGENT_KILLS", "5"))
ROOT = Path(__file__).parents[3]


def python(*arguments):
    pipe = subprocess.PIPE
    return subprocess.Popen([sys.executable, *arguments], cwd=ROOT, stdin=pipe, stdout=pipe, text=True)


class App:
    def __init__(self):
        self.process, self.pid = python("-m", "tests.ui.safety.writer"), None

    def open(self, character_id, prefix, edits=0):
        print(character_id, prefix, edits, file=self.process.stdin, flush=True)

    def wait_until_ready(self):
        self.pid = int(self.process.stdout.readline())
        assert self.process.stdout.readline() == "ready\n"

    def saved(self, early=()):
        """Waits for its end."""
        lines = [line.split() for line in (*early, *takewhile("ended\n".__ne__, self.process.stdout))]
        self.pid = None
        assert {outcome for outcome, _ in lines} <= {"saved"}
        return [name for _, name in lines]

    def close(self):
        if self.pid:
            os.kill(self.pid, signal.SIGKILL)
        self.process.communicate()


def test_a_kill_at_any_moment_loses_no_edit_that_was_called_saved(home):
    stock(plain(id="ada", name="Ada", description="long " * 2000))
    dice, acknowledged, overtaken = random.Random(8), 0, 0
    with closing(App()) as app:
        for trial in range(KILLS):
            app.open("ada", trial)
            app.wait_until_ready()
            # Some way into an edit, however fast this machine makes them.
            early = []
            for _ in range(dice.randint(2, 4)):
                began = time.monotonic()
                early.append(app.process.stdout.readline())
            time.sleep(dice.uniform(0, time.monotonic() - began))
            os.kill(app.pid, signal.SIGKILL)
            saved = app.saved(early)
            (found,) = in_library()
            assert found.name in (saved[-1], f"{trial}.{len(saved)}")
            acknowledged, overtaken = acknowledged + len(saved), overtaken + (found.name != saved[-1])
            with closing(sqlite3.connect(home / "library.sqlite")) as connection:
                assert connection.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
    print(f"{KILLS} kills, {acknowledged} edits, {overtaken} kills between a commit and its report")
    with closing(Library.open()) as library:
        assert library.damage.find() == []
        for backup in library.backups.listed():
            assert len(library.backups.contents(backup).characters) == 1


def test_two_windows_on_one_character_and_an_import_lose_nothing(tmp_path):
    stock(plain(id="ada", name="Ada"))
    (folder := tmp_path / "files").mkdir()
    for number in range(20):
        write_character(plain(name=f"File {number}"), folder / f"{number}.tangent.json")
    with closing(App()) as left, closing(App()) as right:
        left.open("ada", "left")
        right.open("ada", "right")
        left.wait_until_ready()
        right.wait_until_ready()
        early = [[app.process.stdout.readline()] for app in (left, right)]
        command = python("-c", "from tangent_builder.cli import main; main()", "import", str(folder))
        command.communicate()
        for app in (left, right):
            os.kill(app.pid, signal.SIGKILL)
        said = {"left": left.saved(early[0]), "right": right.saved(early[1])}
    with closing(Library.open()) as library:
        names = {each.name.split(" (")[0] for each in library.summaries()}
    assert command.returncode == 0
    assert {f"File {number}" for number in range(20)} <= names
    for side, saved in said.items():
        assert names & {saved[-1], f"{side}.{len(saved)}"}


SHARER = """
import sys
from dataclasses import replace
from tangent_builder.library.play import PlayedElsewhere
from tangent_builder.library.store import Library

me, library = sys.argv[1], Library.open()
pack, notes = library.packs.all()[0], library.desk.load("rim")
print("ready", flush=True)
sys.stdin.readline()
for number in range(15):
    library.campaigns.change("rim", lambda campaign: replace(campaign, budget=campaign.budget + 1))
    pack = library.packs.save(pack.model_copy(update={"name": f"{me} {number}"}), pack)
    notes.party.add(f"{me} {number}")
    library.desk.save("rim", notes)
    while True:
        try:
            library.play.save("ada", library.play.load("ada") + me)
            break
        except PlayedElsewhere:
            pass
"""


def test_two_processes_share_a_campaign_a_pack_a_party_and_a_play_state():
    with closing(Library.open()) as library:
        library.add(plain(id="ada"))
        library.play.save("ada", "")
        library.campaigns.save(replace(core_campaign(), id="rim", name="Rim", budget=100))
        library.packs.save(Pack(id="kit", name="Kit"))
        both = [python("-c", SHARER, name) for name in "ab"]
        assert [each.stdout.readline() for each in both] == ["ready\n"] * 2
        for each in both:
            print(file=each.stdin, flush=True)
        for each in both:
            each.communicate()
        assert library.campaigns.load("rim").budget == 130
        assert sorted(library.play.load("ada")) == ["a"] * 15 + ["b"] * 15
        assert len(library.desk.load("rim").party) == 30
        assert {"a 14", "b 14"} <= {pack.name.split(" (")[0] for pack in library.packs.all()}
