"""Every relative link, anchor and picture in the Markdown leads somewhere, and its lists are whole."""

import re
from pathlib import Path

from tangent_builder.campaign.findings import Code

ROOT = Path(__file__).parents[1]
PAGES = [*ROOT.glob("*.md"), *(ROOT / "docs").rglob("*.md")]
MOST_PICTURE_BYTES = 150_000


def prose(page):
    return re.sub(r"(?ms)^```.*?^```", "", page.read_text(encoding="utf-8"))


def anchors(page):
    """As GitHub makes them."""
    headings = re.findall(r"(?m)^#+ (.+)", prose(page))
    return {re.sub(r"[^\w -]", "", each).lower().replace(" ", "-") for each in headings}


def links(page):
    """Each as its file and its anchor."""
    found = re.findall(r"\]\((?!\w+:)([^)#]*)#?([^)]*)\)", re.sub(r"`[^`\n]*`", "", prose(page)))
    return [((page.parent / path).resolve() if path else page, anchor) for path, anchor in found]


def test_every_link_leads_to_a_file_and_a_heading():
    broken = [
        f"{page.name}: {file.name}#{anchor}"
        for page in PAGES
        for file, anchor in links(page)
        if not file.exists() or (anchor and anchor not in anchors(file))
    ]
    assert broken == []


def test_the_manual_lists_every_page():
    contents = ROOT / "docs" / "README.md"
    listed = {file.name for file, _ in links(contents)}
    assert {page.name for page in contents.parent.glob("*.md")} - listed == {"README.md"}


def test_every_picture_is_shown_and_small():
    shown = {file for page in PAGES for file, _ in links(page) if file.suffix == ".png"}
    assert shown == {file.resolve() for file in (ROOT / "docs" / "pictures").glob("*.png")}
    assert [file.name for file in shown if file.stat().st_size > MOST_PICTURE_BYTES] == []


def test_the_rulings_list_each_code_with_its_severity():
    table = re.findall(
        r"^\| (`.+`) \| (illegal|needs-approval|note) \|", (ROOT / "docs/rules.md").read_text("utf-8"), re.M
    )
    listed = {code: severity for codes, severity in table for code in re.findall(r"`(.+?)`", codes)}
    assert listed == {code: code.severity for code in Code}
