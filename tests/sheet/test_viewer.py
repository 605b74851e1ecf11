"""The form in a real viewer: pdf.js in headless Chromium, typed into as a player would.

It needs `chromium` on the PATH and pdfjs-dist in build/viewer, which .ci/run installs.
"""

import os
import shutil
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Thread

import pytest
from playwright.sync_api import expect, sync_playwright

from tangent_builder.exchange.readings import read_character
from tangent_builder.rules import evaluate
from tangent_builder.sheet.render import render_sheet
from tests.sheet.characters import SOLDIER
from tests.sheet.scripting import typed_without_scripts

PDFJS = Path(__file__).parents[2] / "build" / "viewer" / "node_modules" / "pdfjs-dist"
FLAGS = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]
PATIENCE_MS = 30_000


@pytest.fixture(scope="module")
def chromium():
    found = shutil.which("chromium")
    if not (found and PDFJS.is_dir()):
        give_up = pytest.fail if os.environ.get("TANGENT_REQUIRE_VIEWER") else pytest.skip
        give_up("needs chromium on PATH and pdfjs-dist in build/viewer; .ci/run installs both")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=found, args=FLAGS)


@pytest.fixture
def pdf():
    return render_sheet(evaluate(SOLDIER))


@pytest.fixture
def page(chromium, tmp_path, pdf):
    (tmp_path / "sheet.pdf").write_bytes(pdf)
    (tmp_path / "pdfjs").symlink_to(PDFJS)
    shutil.copy(Path(__file__).with_name("viewer.html"), tmp_path)
    with ThreadingHTTPServer(
        ("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=tmp_path)
    ) as server:
        Thread(target=server.serve_forever, daemon=True).start()
        with chromium.new_page(viewport={"width": 900, "height": 1100}) as page:
            page.goto(f"http://127.0.0.1:{server.server_port}/viewer.html")
            page.wait_for_function("window.scripting?.ready")
            page.evaluate("() => { viewer.currentPageNumber = viewer.pagesCount; }")
            page.wait_for_selector("[name=blow_amount]")
            yield page
        server.shutdown()


def type_in(page, **typed):
    for name, text in typed.items():
        page.fill(f"[name={name}]", str(text))
        page.press(f"[name={name}]", "Tab")


def choose(page, name, label):
    page.select_option(f"[name={name}]", label=label)


def press(page, tip):
    page.get_by_title(tip).first.click()


def reads(page, **texts):
    for name, text in texts.items():
        expect(page.locator(f"[name={name}]")).to_have_value(text, timeout=PATIENCE_MS)


@pytest.mark.trial
def test_an_attack(page):
    # +15, -5 for range, +2 for flanking, -4 at the head. Against Defense 5, +8 hits 243 times in 400.
    choose(page, "attack_range", "Medium")
    choose(page, "attack_called", "Head")
    page.check("[name=attack_flanking]")
    type_in(page, attack_armor=6, attack_die_strike=12, attack_die_defense=9, attack_die_weapon=10)
    # 20 beats 14. The blow is 10 + 14, less Defense 5, armor 6 - 1 and Toughness 1.
    reads(page, attack_is_answer="Hit, Head: 13 damage", attack_is_chance="61%", attack_is_plate_left="14")
    reads(page, attack_is_blow_how="10 rolled, +14")

    type_in(page, attack_armor="1,5")
    reads(page, attack_is_answer="Armor DR: type a whole number, 0 to 9999.", attack_is_plate_left="")
    type_in(page, attack_armor=0, attack_defense=" ", attack_die_strike="")
    reads(page, attack_is_answer="Strike die: type 1d20, or press Roll.", attack_is_chance="70%")
    press(page, "Roll the dice")
    reads(page, attack_is_against_how="unopposed", attack_die_defense="")


@pytest.mark.trial
def test_a_blow_is_taken_and_a_saved_copy_keeps_the_character(page, tmp_path):
    # 50 less Defense 9, the field's 10, and the leg's 10 - 3.
    choose(page, "blow_location", "Right leg")
    choose(page, "blow_defended", "1st defense, +9")
    type_in(page, blow_amount=50, blow_penetration=3)
    reads(page, blow_is_answer="24 damage. Standing", blow_is_health_after="6", blow_is_ap_after="40")
    page.check("[name=blow_nonlethal]")
    reads(page, blow_is_health_after="30", blow_is_vitality_after="6")
    press(page, "Copy After to Now")
    reads(page, blow_vitality="6", blow_ap="40", blow_is_answer="Type the damage of the next blow.")

    saved = tmp_path / "saved.pdf"
    saved.write_bytes(bytes.fromhex(page.evaluate("sheet.saveDocument().then(bytes => bytes.toHex())")))
    assert read_character(saved) == SOLDIER


class TestSavedByAViewerWithoutScripts:
    @pytest.fixture
    def pdf(self, pdf):
        return typed_without_scripts(pdf, blow_amount="45")

    @pytest.mark.trial
    def test_the_answer_is_mended_and_the_notice_goes(self, page):
        # 45 less the field's 10 and the torso's 20.
        reads(page, blow_is_answer="15 damage. Standing")
        expect(page.locator("[name=blow_notice]")).to_be_hidden()
