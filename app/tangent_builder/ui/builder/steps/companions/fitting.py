"""A vehicle's drives, armor, weapons, modules and components: those on offer, and those that are fitted."""

from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QSignalBlocker
from PySide6.QtWidgets import QHBoxLayout, QTreeWidget, QTreeWidgetItem, QVBoxLayout

from tangent_builder.campaign.findings import Finding
from tangent_builder.character import edits
from tangent_builder.character.companions import in_made
from tangent_builder.character.model import MAX_ENTRIES
from tangent_builder.planning.vehicles import Fit, mounts_phrase, numbers_on, set_refit, unfit
from tangent_builder.rulebook.effect_text import effect_text
from tangent_builder.rulebook.places import Place
from tangent_builder.rules.companions.design import PART_LISTS, Design, FittedPart, mounts_text
from tangent_builder.ui.builder.pickers.browser import Browser
from tangent_builder.ui.builder.pickers.held import HeldColumn, show_cells
from tangent_builder.ui.builder.steps.base import StepPage
from tangent_builder.ui.kit.combo import Combo
from tangent_builder.ui.kit.focus import on_delete_key, tab_in_order
from tangent_builder.ui.kit.rows import ListRow, RowLook
from tangent_builder.ui.kit.widgets import button
from tangent_builder.ui.shared.details import Details
from tangent_builder.ui.shared.marks import SEVERITY_MARKS

from .choices import add_forecast, named
from .editors import TodaysEditor


class _Listed(NamedTuple):
    place: Place
    name: str
    fitted: FittedPart | None
    """None for what cannot be looked up, which is kept until it is removed."""


def _listed(design: Design) -> list[_Listed]:
    found = [_Listed(each.place, each.label, each) for each in design.fitted if each.part.kind in PART_LISTS]
    for place in (problem.place for problem in design.problems):
        if place[0] in (*PART_LISTS.values(), "refits"):
            written = getattr(design.made, str(place[0]))[place[1]]
            found.append(_Listed(place, getattr(written, "id", written), None))
    return found


class FittingTab(StepPage):
    """While a fitted part is selected, the details and buttons are about that one."""

    def __init__(self, editor: TodaysEditor) -> None:
        super().__init__(editor)
        self._today, self._is_busy = editor, False
        self._listed: list[_Listed] = []
        parts = editor.evaluation.book.vehicle_parts.values()
        self._parts = {part.id: part for kind in PART_LISTS for part in parts if part.kind == kind}
        self.browser, self.fitted = Browser("vehicle parts"), QTreeWidget()
        self.kind = Combo(
            "Kind", [("", "All kinds"), *((k, key.capitalize()) for k, key in PART_LISTS.items())]
        )
        self.filter = Combo("Show", {"": "All", "fits": "What fits"})
        self.refit, self.take = Combo("Refit"), button("Fit it", "primary", self._take)
        self.remove = button("Remove", "danger", self._remove)
        self.browser.is_filtered = lambda: bool(self.kind.value() or self.filter.value())
        self.browser.filter_by(self._accepts, self.kind, self.filter)
        self._lay_out()
        self.browser.highlighted.connect(self._browsed)
        self.browser.list.pressed.connect(self._browsed)
        self.browser.activated.connect(self.take.click)
        self.fitted.itemSelectionChanged.connect(self._opened)
        self.refit.changed.connect(self._set_refit)
        on_delete_key(self.fitted, self._remove)

    def _lay_out(self) -> None:
        self.fitted.setAccessibleName("Fitted parts")
        self.fitted.setHeaderLabels(["", "Mounts", "On this vehicle"])
        self.held = HeldColumn(self.browser, self.fitted, "Fitted")
        buttons, column = QHBoxLayout(), QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.addWidget(self.browser, 1)
        self.browser.footer.addWidget(self.refit)
        self.browser.footer.addLayout(buttons)
        buttons.addWidget(self.take, 1)
        buttons.addWidget(self.remove)
        tab_in_order(self.browser.details, self.refit, self.take, self.remove)

    @property
    def _design(self) -> Design:
        design = self._today.companion.design
        assert design
        return design

    def _fit(self, key: str) -> Fit:
        return Fit(self._today.companion, self._design, self._parts[key])

    def refresh(self) -> None:
        was, self._listed = self._selected, _listed(self._design)
        self._is_busy = True
        self.browser.show_rows(
            ListRow(key, PART_LISTS[part.kind].capitalize(), part, partial(self._look, key))
            for key, part in self._parts.items()
        )
        self._is_busy = False
        with QSignalBlocker(self.fitted):
            while self.fitted.topLevelItemCount() > len(self._listed):
                self.fitted.takeTopLevelItem(len(self._listed))
            for at, each in enumerate(self._listed):
                item = self.fitted.topLevelItem(at) or QTreeWidgetItem(self.fitted)
                show_cells(item, self._cells(each))
        self.held.show_count(len(self._listed))
        self.fitted.headerItem().setText(0, f"Fitted: {len(self._listed) or 'none yet'}")
        self._select(next((at for at, each in enumerate(self._listed) if was and _is_same(was, each)), -1))
        self._show_current()

    def _findings(self, place: Place) -> list[Finding]:
        return [each for each in self._today.companion.findings if each.place[3:] == place]

    def _cells(self, each: _Listed) -> tuple[str, str, str]:
        fault = next(iter(self._findings(each.place)), None)
        name = f"{SEVERITY_MARKS[fault.severity][0]} {each.name}" if fault else each.name
        if not (fitted := each.fitted):
            return name, "", "Kept, and does nothing"
        return name, mounts_text(fitted.mounts), numbers_on(self._design, fitted.part) or fitted.part.summary

    def _accepts(self, row: ListRow) -> bool:
        of_kind = self.kind.value() in ("", self._parts[row.key].kind)
        return of_kind and not (self.filter.value() and self._fit(row.key).obstacle)

    def _look(self, key: str) -> RowLook:
        fit = self._fit(key)
        numbers = numbers_on(fit.design, fit.part)
        price = f"Frees {mounts_text(-fit.mounts)}" if fit.mounts < 0 else mounts_phrase(fit.mounts)
        if fit.obstacle and not fit.held:
            return RowLook(price, " · ".join(filter(None, (f"✗ {fit.obstacle}", numbers))), dimmed=True)
        price = f"{len(fit.held)} fitted" if fit.held else price
        return RowLook(price, numbers, held=bool(fit.held))

    @property
    def _selected(self) -> _Listed | None:
        rows = [index.row() for index in self.fitted.selectionModel().selectedRows()]
        return self._listed[rows[0]] if rows else None

    def _select(self, row: int) -> None:
        with QSignalBlocker(self.fitted):
            self.fitted.clearSelection()
            if row >= 0:
                self.fitted.setCurrentIndex(self.fitted.model().index(row, 0))

    def _browsed(self) -> None:
        if not self._is_busy:
            self._select(-1)
            self._show_current()

    def _opened(self) -> None:
        if (each := self._selected) and each.fitted:
            self._is_busy = True
            self.browser.select(each.fitted.part.id)
            self._is_busy = False
        self._show_current()

    @property
    def _subject(self) -> _Listed | None:
        """What Remove and the refit act on: the selected part, or else the last of the highlighted kind."""
        row = self.browser.current
        alike = (
            each for each in reversed(self._listed) if row and each.fitted and each.fitted.part.id == row.key
        )
        return self._selected or next(alike, None)

    def _show_current(self) -> None:
        subject, row = self._subject, self.browser.current
        fitted = subject and subject.fitted
        fit = self._fit(row.key) if row and (fitted or not subject) else None
        if not subject and (self.remove.hasFocus() or self.refit.hasFocus()):
            self.browser.list.setFocus()
        self.remove.setVisible(bool(subject))
        self.refit.setVisible(bool(fitted))
        self.take.setEnabled(bool(fit and len(self._listed) < MAX_ENTRIES))
        if fitted:
            refits = self._design.book.refits.items()
            names = {
                key: named(self._today, "refit", e, f"{e.mounts_percent}% mounts, +{e.cr} CR")
                for key, e in refits
            }
            self.refit.show_options({None: "No refit", **names}, fitted.refit and fitted.refit.id)
        if fit:
            self.browser.details.show_details(fit.part.id, self._describe(fit, subject))
            caption = "Fit anyway" if fit.obstacle else "Fit another" if fit.held else "Fit it"
            self.take.setText(caption)
            self.take.setAccessibleName(caption)
        elif subject:
            details = Details(subject.name)
            details.findings(self._findings(subject.place))
            self.browser.details.show_details(subject.name, details)
        else:
            self.browser.show_nothing()

    def _describe(self, fit: Fit, held: _Listed | None) -> Details:
        part, book = fit.part, fit.design.book
        details = Details(
            part.name, f"{part.kind.capitalize()} · Tech Level {part.tech_level} · CR {part.cr}"
        )
        details.text(numbers_on(fit.design, part), "accent")
        details.text(part.summary)
        details.findings(self._findings(held.place) if held else ())
        add_forecast(details, "If you fit another" if held else "If you fit it", self._today, fit.edit)
        rules = (
            ("Effects", "; ".join(effect_text(book, effect) for effect in part.effects)),
            ("Passes", part.ignores or ""),
            ("Meta Level", str(part.meta_level or "")),
            ("Replaces", book.name(f"vehicle-part.{part.replaces}") if part.replaces else ""),
        )
        details.facts([fact for fact in rules if fact[1]], "Rules")
        details.notes([part], part.name)
        return details

    def _apply(self, step: str, edit: edits.Edit) -> None:
        self._today.apply(f"{step} on {self._today.companion.taken.title}", edit)

    def _take(self) -> None:
        if row := self.browser.current:
            self._apply(f"Fit {row.entry.name}", self._fit(row.key).edit)
            rows = [
                at for at, each in enumerate(self._listed) if each.fitted and each.fitted.part.id == row.key
            ]
            self.fitted.scrollTo(self.fitted.model().index(max(rows, default=-1), 0))

    def _remove(self) -> None:
        if each := self._selected if self.fitted.hasFocus() else self._subject:
            index, at = self._today.index, self._listed.index(each)
            plain = in_made(index, edits.remove(each.place))
            self._apply(
                f"Remove {each.name}", unfit(index, self._design, each.fitted) if each.fitted else plain
            )
            if self.fitted.hasFocus():  # So that Delete can be pressed again.
                self._select(min(at, len(self._listed) - 1))
                self._opened()

    def _set_refit(self) -> None:
        if (each := self._subject) and (fitted := each.fitted):
            edit = set_refit(self._today.index, self._design, fitted, self.refit.value())
            self._apply(f"Refit {fitted.part.name}", edit)

    def reveal(self, finding: Finding) -> None:
        place = finding.place
        if place == ("drives",):
            self.kind.choose("drive")
            self.browser.search.clear()
            self.browser.refilter()
            self.browser.list.setFocus()
            return
        at = next((at for at, each in enumerate(self._listed) if each.place == place), -1)
        if at < 0 and place[0] in ("refits", "approval"):
            fitted = enumerate(each.fitted for each in self._listed)
            at = next(
                (at for at, e in fitted if e and (e.refit or (e.part.weapon and place[0] != "refits"))), -1
            )
        self._select(max(at, 0) if self._listed else -1)
        self._opened()
        self.held.bring_forward()
        self.fitted.setFocus()

    def focus_search(self) -> None:
        self.browser.focus_search()


def _is_same(one: _Listed, other: _Listed) -> bool:
    """Whatever its refit."""
    ids = (each.fitted.part.id if each.fitted else each.name for each in (one, other))
    return one.place == other.place and len(set(ids)) == 1
