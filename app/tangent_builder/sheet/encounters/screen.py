"""The GM's screen: what is looked up most in a fight, on one page.

Its sentences are in `resources/help/gm_screen.json`, and name their numbers as the glossary does.
"""

from collections.abc import Iterable, Sequence
from fractions import Fraction

from reportlab.platypus import Flowable

from tangent_builder.campaign.campaign import Campaign
from tangent_builder.reports.glossary import filled, help_file
from tangent_builder.rulebook.rulebook import Rulebook
from tangent_builder.rulebook.schema.fighting import DamageRule
from tangent_builder.sheet.layout.columns import GUTTER, Columns
from tangent_builder.sheet.layout.rows import HAIRLINE, THIN, Row
from tangent_builder.sheet.layout.text import SMALL, Style, Text, bold
from tangent_builder.sheet.render import Paper, printed
from tangent_builder.sheet.words import DASH, span
from tangent_builder.text import joined, signed

TITLE = "GM's screen"
_TYPE = Style(SMALL.size, 8)
_GAP = 5
_ACTIONS_WIDTH = 108
_Widths = Sequence[float | None]


def render_gm_screen(campaign: Campaign, paper: Paper = "letter") -> bytes:
    """With the campaign's numbers. Many homebrew conditions run on to a second page."""
    book = campaign.book
    columns = (
        (_attack, _actions, _ranges, _dying),
        (_edge, _autofire, _locations),
        (_damage_types, _crs),
    )
    top = [Columns([part(book) for part in column]) for column in columns]
    story = [Row(top, gap=GUTTER, top=True, after=_GAP), _conditions(campaign), _npc_tiers(book)]
    pages = printed(story, "  ·  ".join(filter(None, (TITLE, campaign.name.strip()))), paper)
    pages.setSubject(f"Tangent {TITLE}")
    return pages.pdf()


def _topic(title: str, *parts: Iterable[Flowable], hint: str = "") -> Columns:
    return Columns([each for part in parts for each in part], title=title, hint=hint, after=_GAP)


def _fact(label: str, text: str) -> Text:
    return Text(_TYPE, bold(label and f"{label}  "), text, after=0.5)


def _sentences(book: Rulebook, topic: str) -> list[Text]:
    said = help_file("gm_screen")[topic]
    return [_fact(filled(book, label), filled(book, text)) for label, text in said.items()]


def _row(cells: Sequence[object], widths: _Widths, style: Style = _TYPE, under: float = HAIRLINE) -> Row:
    """The first cell names the row. A cell of a fixed width is a figure."""
    first, *rest = cells
    texts = [
        Text(style.centered if width else style, str(cell))
        for cell, width in zip(rest, widths[1:], strict=True)
    ]
    return Row(
        [Text(style.bold if under == HAIRLINE else style, str(first)), *texts],
        widths,
        gap=2,
        pad=0.4,
        under=under,
    )


def _header(titles: Sequence[object], widths: _Widths) -> Row:
    return _row(titles, widths, under=THIN)


def _table(titles: Sequence[object], widths: _Widths, rows: Iterable[Sequence[object]]) -> list[Row]:
    found = [_header(titles, widths), *(_row(cells, widths) for cells in rows)]
    found[-1].spaceAfter = 2
    return found


def _attack(book: Rulebook) -> Flowable:
    steps = [
        Row([Text(_TYPE.bold, str(number)), step], [5, None], top=True, after=0.5)
        for number, step in enumerate(_sentences(book, "attack"), 1)
    ]
    steps[-1].spaceAfter = 3
    return _topic("An attack", steps, _sentences(book, "dice"))


def _actions(book: Rulebook) -> Flowable:
    starts: dict[int, int] = {}
    for tier in sorted(book.tiers.values(), key=lambda each: each.min):
        starts.setdefault(tier.actions, tier.min)
    widths = [None, *[_ACTIONS_WIDTH / len(starts)] * len(starts)]
    table = _table(["From rank", *starts.values()], widths, [["Actions", *starts]])
    return _topic("A round", table, _sentences(book, "round"))


def _ranges(book: Rulebook) -> Flowable:
    rows = ((band.name, signed(band.strike), band.summary) for band in book.combat.ranges)
    return _topic("Range", _table(("Band", "Strike", "Up to"), (44, 26, None), rows))


def _crs(book: Rulebook) -> Flowable:
    costs = book.numbers.essence_by_cr
    rows = ((name, cr, costs.get(cr, DASH)) for cr, name in book.play.difficulties.items())
    return _topic(
        "Difficulty", _table(("Task", "CR", "Essence"), (None, 24, 36), rows), _sentences(book, "crs")
    )


def _edge(book: Rulebook) -> Flowable:
    return _topic("Edge", _sentences(book, "edge"), hint="To strike, unless it says")


def _autofire(book: Rulebook) -> Flowable:
    return _topic("Automatic fire", _sentences(book, "autofire"))


def _locations(book: Rulebook) -> Flowable:
    combat, fighting = book.combat, book.fighting
    die = max(face for location in combat.locations for face in location.faces)
    rows = (
        (each.name, span(each.faces), signed(each.called), book.checks[injury.save].name)
        for each in combat.locations
        for injury in [fighting.injuries[book.body_parts[each.id].region]]
    )
    failures = (
        _fact(region.title(), f"{injury.effect}. Short by {fighting.severe_margin}: {injury.severe}.")
        for region, injury in fighting.injuries.items()
    )
    save, *rest = _sentences(book, "locations")
    table = _table(("Location", f"d{die}", "Called", "Save"), (None, 24, 26, 40), rows)
    return _topic("Locations", table, [save], failures, rest, hint=f"d{combat.melee_location_die} in melee")


def _damage_types(book: Rulebook) -> Flowable:
    fighting = book.fighting
    types = [
        _fact(kind.title(), _damage_text(rule))
        for kind, rule in fighting.damage_types.items()
        if not rule.dispersed
    ]
    alike: dict[tuple[Fraction, Fraction], list[str]] = {}
    for source, shares in fighting.concussions.items():
        alike.setdefault((shares.hard, shares.field), []).append(source.replace("-", " "))
    rows = ((joined(*sources).capitalize(), *map(_share, shares)) for shares, sources in alike.items())
    table = _table(("Concussive", "Hard DR", "Field"), (None, 30, 24), rows)
    types[-1].spaceAfter = 3
    return _topic("Damage types", types, table, _sentences(book, "concussion"))


def _share(share: Fraction) -> str:
    return "all" if share == 1 else str(share or "none")


def _damage_text(rule: DamageRule) -> str:
    facts = joined(
        rule.family,
        rule.armor != 1 and (f"meets {rule.armor} of armor" if rule.armor else "ignores armor"),
        rule.spares_field and "costs a field no AP",
        rule.drains_field and "its penetration drains a field's AP",
    )
    return f"{facts[0].upper()}{facts[1:]}. {rule.effect}".strip()


def _dying(book: Rulebook) -> Flowable:
    return _topic("Death's Door", _sentences(book, "dying"))


def _conditions(campaign: Campaign) -> Flowable:
    """Of the book's, only those that pass: lasting wounds are under Locations and Death's Door."""
    lines = [
        _fact(each.name, each.summary + (f" Ends: {each.ends}." if each.ends else ""))
        for each in sorted(campaign.book.conditions.values(), key=lambda each: each.name.casefold())
        if (each.temporary and not each.vehicle) or each.id not in campaign.core.conditions
    ]
    return Columns(lines, 3, title="Conditions", after=_GAP)


def _npc_tiers(book: Rulebook) -> Flowable:
    widths = (None, 23, 25, 21, 16)
    rows = [
        _row(
            (f"{t.tier} {t.name}", signed(t.ability), f"{t.primary}/{t.secondary}", signed(t.pool), t.dr),
            widths,
        )
        for t in sorted(book.npc_tiers.values(), key=lambda each: each.tier)
    ]
    grades = (each for each in book.npc_grades.values() if each.pool_times > 1)
    hint = f"Ranks are primary/secondary. Pools start at {book.numbers.health_base}. " + joined(
        *(f"{each.name} ×{each.pool_times}" for each in grades)
    )
    header = _header(("Tier", "Ability", "Ranks", "Pools", "DR"), widths)
    return Columns(rows, 3, title="NPC tiers", hint=hint, header=header)
