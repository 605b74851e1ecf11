"""Real processes on one library: killed while they save, and at work side by side.

TANGENT_KILLS sets how many kills. None of them simulates a power cut.
"""

import os
import random
import signal
import sqlite3
import subprocess
import sys
import time
from collections import Counter
from contextlib import closing
from dataclasses import replace
from itertools import takewhile
from pathlib import Path

import pytest

from tangent_builder.campaign.campaign import core_campaign
from tangent_builder.exchange.character_file import write_character
from tangent_builder.library.damage import Damage
from tangent_builder.library.gm.desk import DeskNotes
from tangent_builder.library.prepared.store import ENCOUNTERS, Prepared
from tangent_builder.library.store import Library
from tangent_builder.rulebook.schema.pack import Pack
from tests.support import everything_in, install_released, plain
from tests.ui.encounters.preparing import ambush, on_disk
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

    def open(self, character_id, prefix, edits=0, job="edit"):
        print(job, character_id, prefix, edits, file=self.process.stdin, flush=True)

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


def kill_in_an_edit(app, dice):
    """Some way into one, however fast this machine makes them. Returns those that were called saved."""
    app.wait_until_ready()
    early = []
    for _ in range(dice.randint(2, 4)):
        began = time.monotonic()
        early.append(app.process.stdout.readline())
    time.sleep(dice.uniform(0, time.monotonic() - began))
    os.kill(app.pid, signal.SIGKILL)
    return app.saved(early)


@pytest.mark.trial
def test_a_kill_at_any_moment_loses_no_edit_that_was_called_saved(home):
    stock(plain(id="ada", name="Ada", description="long " * 2000))
    dice, acknowledged, overtaken = random.Random(8), 0, 0
    with closing(App()) as app:
        for trial in range(KILLS):
            app.open("ada", trial)
            saved = kill_in_an_edit(app, dice)
            (found,) = in_library()
            assert found.name in (saved[-1], f"{trial}.{len(saved)}")
            acknowledged, overtaken = acknowledged + len(saved), overtaken + (found.name != saved[-1])
            with closing(sqlite3.connect(home / "library.sqlite")) as connection:
                assert connection.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
    print(f"{KILLS} kills, {acknowledged} edits, {overtaken} kills between a commit and its report")
    with closing(Library.open()) as library:
        assert Damage(library).find() == []
        for backup in library.backups.listed():
            assert len(library.backups.contents(backup.path).characters) == 1


@pytest.mark.trial
def test_a_kill_during_a_fight_loses_no_step_that_was_called_saved():
    with closing(Library.open()) as library:
        Prepared(library.database, ENCOUNTERS).add(ambush(), "")
    dice, before = random.Random(11), []
    with closing(App()) as app:
        for trial in range(KILLS // 4 + 2):
            app.open("-", trial, job="fight")
            saved = before + kill_in_an_edit(app, dice)
            (found,) = on_disk()
            log = [entry.title for entry in found.fight.log]
            assert log in (saved, [*saved, f"{trial}.{len(saved) - len(before)}"])
            assert found.sides == ambush().sides
            before = log


def kill_during(app, job, argument, seconds):
    """Returns whether the job had said that it was done."""
    app.open(argument, "-", job=job)
    app.wait_until_ready()
    time.sleep(seconds)
    os.kill(app.pid, signal.SIGKILL)
    return bool(app.saved())


def time_of(app, job, argument):
    app.open(argument, "-", job=job)
    app.wait_until_ready()
    began, first = time.monotonic(), app.process.stdout.readline()
    seconds = time.monotonic() - began
    os.kill(app.pid, signal.SIGKILL)
    app.saved([first])
    return seconds


@pytest.mark.trial
def test_a_kill_during_an_import_leaves_all_of_a_backup_or_none(home, tmp_path):
    install_released("gm.sqlite", tmp_path / "gm")
    with closing(Library.open(tmp_path / "gm")) as gm:
        gm.export_everything(backup := tmp_path / "backup")
    dice, outcomes = random.Random(9), Counter()
    stock(plain(id="ada", name="Ada"))
    before = everything_in(home)
    fresh = (home / "library.sqlite").read_bytes()
    with closing(App()) as app:
        whole = time_of(app, "import", backup)
        after = everything_in(home)
        assert len(after["characters"]) == 9
        for _ in range(KILLS // 4 + 2):
            (home / "library.sqlite").write_bytes(fresh)
            done = kill_during(app, "import", backup, dice.uniform(0, whole))
            Library.open().close()
            found = everything_in(home)
            assert found == after or (found == before and not done)
            outcomes["all" if found == after else "none"] += 1
    print(dict(outcomes))


@pytest.mark.trial
def test_a_kill_during_a_restore_leaves_the_old_library_or_the_new():
    with closing(Library.open()) as library:
        for name in ("Ada", "Bo"):
            library.add(plain(name=name, description="long " * 20_000))
            library.backups.make()
    dice = random.Random(10)
    with closing(App()) as app:
        once = time_of(app, "restore", "-")
        for _ in range(KILLS // 4 + 2):
            kill_during(app, "restore", "-", dice.uniform(0, 2 * once))
            assert [each.name for each in in_library()] in (["Ada"], ["Bo", "Ada"])


@pytest.mark.trial
def test_two_windows_on_one_character_and_an_import_lose_nothing(tmp_path):
    stock(plain(id="ada", name="Ada"))
    (folder := tmp_path / "files").mkdir()
    for number in range(20):
        write_character(plain(name=f"File {number}"), folder / f"{number}.tangent.json")
    with closing(App()) as left, closing(App()) as right:
        left.open("ada", "name")
        right.open("ada", "player")
        left.wait_until_ready()
        right.wait_until_ready()
        early = [[app.process.stdout.readline()] for app in (left, right)]
        command = python("-c", "from tangent_builder.cli import main; main()", "import", str(folder))
        command.communicate()
        for app in (left, right):
            os.kill(app.pid, signal.SIGKILL)
        said = {"name": left.saved(early[0]), "player": right.saved(early[1])}
    with closing(Library.open()) as library:
        names, ada = {each.name for each in library.summaries()}, library.look_at("ada")
    assert command.returncode == 0
    assert {f"File {number}" for number in range(20)} | {ada.name} == names
    for side, saved in said.items():
        assert getattr(ada, side) in (saved[-1], f"{side}.{len(saved)}")


SHARER = """
import sys
from dataclasses import replace
from tangent_builder.library.gm.desk import DeskNotes
from tangent_builder.library.play import PlayedElsewhere
from tangent_builder.library.prepared.store import ENCOUNTERS, Prepared
from tangent_builder.library.store import Library

me, library = sys.argv[1], Library.open()
pack, notes = library.packs.all()[0], DeskNotes(library.database).load("rim")
print("ready", flush=True)
sys.stdin.readline()
for number in range(15):
    library.campaigns.change("rim", lambda campaign: replace(campaign, budget=campaign.budget + 1))
    pack = library.packs.save(pack.model_copy(update={"name": f"{me} {number}"}), pack)
    notes.party.add(f"{me} {number}")
    DeskNotes(library.database).save("rim", notes)
    while True:
        try:
            library.play.save("ada", library.play.load("ada") + me)
            break
        except PlayedElsewhere:
            pass
"""


@pytest.mark.trial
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
        assert len(DeskNotes(library.database).load("rim").party) == 30
        assert {"a 14", "b 14"} <= {pack.name.split(" (")[0] for pack in library.packs.all()}
