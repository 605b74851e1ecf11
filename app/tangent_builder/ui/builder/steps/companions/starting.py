"""The dialog that starts a companion or a vehicle: from packages, ready-made, or from nothing."""

from collections.abc import Callable, Mapping
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCheckBox, QDialog, QHBoxLayout, QListView, QTabWidget, QVBoxLayout, QWidget

from tangent_builder.campaign.findings import Code, Severity
from tangent_builder.campaign.homebrew import carry
from tangent_builder.character.model import Character, Companion, CompanionKind
from tangent_builder.planning.companions import (
    Starter,
    arrival,
    blank,
    packaged,
    rank_for,
    starters,
    to_record,
)
from tangent_builder.planning.obstacles import BANNED
from tangent_builder.planning.purchase_plan import Plan
from tangent_builder.rulebook.schema.base import Entry
from tangent_builder.rulebook.schema.companions import CompanionPackage
from tangent_builder.rules import evaluate
from tangent_builder.rules.companions.evaluated import EvaluatedCompanion
from tangent_builder.text import joined
from tangent_builder.ui.builder.pickers.browser import Browser
from tangent_builder.ui.kit.rows import ListRow, RowLook, RowModel, RowPainter
from tangent_builder.ui.kit.widgets import ElidedLabel, button, card, label, plain_caption, plain_tooltip
from tangent_builder.ui.shared.details import Details, DetailsView, price_text
from tangent_builder.ui.shared.editor import Editor
from tangent_builder.ui.shared.marks import SEVERITY_MARKS

from .text import numbers_facts, status_of, usage_of


class PackageList(QListView):
    def __init__(
        self, name: str, kind: str, table: Mapping[str, CompanionPackage], bans: frozenset[str]
    ) -> None:
        super().__init__()
        self.keys, self._model = list(table), RowModel()
        self._model.setParent(self)
        banned = [f"{kind}.{key}" in bans for key in table]
        self._model.items = [
            ListRow(key, "", each, partial(RowLook, f"{each.bp} BP", f"✗ {BANNED}" * ban, dimmed=ban))
            for (key, each), ban in zip(table.items(), banned, strict=True)
        ]
        self.setAccessibleName(name)
        self.setModel(self._model)
        self.setItemDelegate(RowPainter(self._model))
        self.setMouseTracking(True)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setCurrentIndex(self._model.index(banned.index(False) if False in banned else 0))

    @property
    def key(self) -> str:
        return self.keys[max(self.currentIndex().row(), 0)]


class StartDialog(QDialog):
    def __init__(
        self,
        parent: QWidget,
        editor: Editor,
        kind: CompanionKind,
        done: Callable[[int, bool], None],
        instead_of: int | None = None,
    ) -> None:
        """`done` gets its place, and whether it was started from nothing. `instead_of` is only a name."""
        super().__init__(parent.window())
        self._editor, self._kind, self._done, self._instead_of = editor, kind, done, instead_of
        self._book = book = editor.latest.book
        self._starters = {each.key: each for each in starters(book, kind)}
        verb = "Build" if kind == "companion" else "Design"
        old = None if instead_of is None else editor.record.companions[instead_of]
        self.setWindowTitle(f"{verb} {old.title}" if old else f"Add a {kind}")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.tabs, self.browser = (
            QTabWidget(self),
            Browser("ready-made companions" if kind == "companion" else "designs"),
        )
        self.forms = PackageList("Forms", "form", book.forms, editor.campaign.banned)
        self.functions = PackageList("Functions", "function", book.functions, editor.campaign.banned)
        self.details, self.take_rank = DetailsView("Details"), QCheckBox()
        self.take_rank.setChecked(True)
        self.free = button(f"{verb} it freely", on_click=lambda: self._add(blank(book, kind), is_blank=True))
        self.add = button("Use this" if old else "Add it", "primary", self._add_chosen)
        self._lay_out()
        self.browser.show_rows(
            ListRow(key, each.group, each.entry, partial(self._look, each))
            for key, each in self._starters.items()
        )
        self.browser.highlighted.connect(self._show_chosen)
        self.browser.activated.connect(self._add_chosen)
        for packages in (self.forms, self.functions):
            packages.selectionModel().currentChanged.connect(self._show_chosen)
        self.functions.doubleClicked.connect(self._add_chosen)
        self.tabs.currentChanged.connect(self._show_chosen)
        self.take_rank.toggled.connect(self._show_chosen)
        self._show_chosen()
        (self.forms if kind == "companion" else self.browser.search).setFocus()

    def _lay_out(self) -> None:
        packages, pane = QWidget(), card()
        row = QHBoxLayout(packages)
        row.setContentsMargins(0, 8, 0, 0)
        for title, view in (
            ("1 · FORM: WHAT IT IS", self.forms),
            ("2 · FUNCTION: WHAT IT DOES", self.functions),
        ):
            row.addLayout(stack := QVBoxLayout(), 3)
            stack.addWidget(label(title, "eyebrow"))
            stack.addWidget(view)
        row.addWidget(pane, 5)
        inside = QVBoxLayout(pane)
        inside.setContentsMargins(2, 2, 2, 2)
        inside.addWidget(self.details)
        self.browser.setContentsMargins(0, 8, 0, 0)
        self.tabs.tabBar().setAccessibleName("Ways to start")
        self.tabs.addTab(packages, "Form and function")
        if self._kind == "companion":
            self.tabs.addTab(self.browser, "Ready-made")
        else:
            self.tabs.hide()
        column, foot = QVBoxLayout(self), QHBoxLayout()
        column.setContentsMargins(18, 14, 18, 14)
        column.setSpacing(6)
        column.addWidget(ElidedLabel(self.windowTitle(), "title"))
        column.addWidget(self.tabs if self._kind == "companion" else self.browser, 1)
        column.addWidget(self.take_rank)
        column.addLayout(foot)
        foot.addWidget(self.free)
        foot.addWidget(label("All of it can be changed afterwards.", "muted"), 1)
        foot.addWidget(button("Cancel", on_click=self.reject))
        foot.addWidget(self.add)
        self.add.setDefault(True)
        room = self.parentWidget().size()
        self.resize(min(920, max(room.width() - 40, 760)), min(680, max(room.height() - 40, 480)))

    @property
    def _is_ready_made(self) -> bool:
        return self._kind == "vehicle" or self.tabs.currentWidget() is self.browser

    @property
    def _chosen(self) -> tuple[Companion, list[Entry]] | None:
        """With the entries that it is made from."""
        if not self._is_ready_made:
            form, function = self.forms.key, self.functions.key
            return packaged(self._book, form, function), [
                self._book.forms[form],
                self._book.functions[function],
            ]
        row = self.browser.current
        return (self._starters[row.key].companion, [row.entry]) if row else None

    def _judged(self, record: Character, index: int) -> EvaluatedCompanion:
        campaign = self._editor.campaign
        return evaluate(carry(campaign)(record), campaign).companions[index]

    def _with(self, new: Companion) -> tuple[Character, int, Plan | None]:
        """The record with it, its place, and the rank that nothing gives it yet."""
        edit, index = arrival(self._editor.latest, new, self._instead_of)
        record = edit(self._editor.record)
        if new.kind == "vehicle":
            return record, index, None
        added = self._judged(record, index)
        plan = rank_for(added)
        return (
            to_record(added.owner, plan.edit) if plan and self.take_rank.isChecked() else record,
            index,
            plan,
        )

    def _look(self, starter: Starter) -> RowLook:
        edit, index = arrival(self._editor.latest, starter.companion, self._instead_of)
        each = self._judged(edit(self._editor.record), index)
        if any(found.code == Code.BANNED for found in each.findings):
            return RowLook("", f"✗ {BANNED}", dimmed=True)
        if each.design:
            mark = SEVERITY_MARKS[Severity.APPROVAL][0] * (status_of(each)[1] != "good")
            return RowLook(f"{mark} CR {each.design.cr.text}".strip())
        return RowLook(
            SEVERITY_MARKS[Severity.APPROVAL][0]
            if each.creature and each.creature.thrall
            else f"{each.spent} BP"
        )

    def _show_chosen(self) -> None:
        self.add.setEnabled(bool(chosen := self._chosen))
        if not chosen:
            self.browser.show_nothing()
            return
        new, entries = chosen
        record, index, plan = self._with(new)
        each = self._judged(record, index)
        is_ready = self._is_ready_made
        title = entries[0].name if is_ready else each.description
        details = Details(title, joined(each.description != title and each.description, usage_of(each)))
        details.text(" ".join(entry.summary for entry in entries))
        details.facts(numbers_facts(each), "Numbers")
        # The feature that pays for it is the owner's, and may need approval itself.
        known = {found.message for found in self._editor.latest.faults}
        faults = [found for found in each.findings if found.severity is not Severity.NOTE]
        faults += [
            found for found in each.owner.faults if found.step != "companions" and found.message not in known
        ]
        if faults:
            details.heading("If you add it")
            details.findings(faults)
        details.notes(entries, title)
        (self.browser.details if is_ready else self.details).show_details(title, details)
        self.take_rank.setVisible(bool(plan))
        if plan:
            caption = f"Take what pays for it: {'; '.join(plan.steps)} · {price_text(plan.price)}"
            self.take_rank.setText(
                plain_caption(self.fontMetrics().elidedText(caption, Qt.TextElideMode.ElideMiddle, 680))
            )
            self.take_rank.setAccessibleName(caption)
            self.take_rank.setToolTip(plain_tooltip(caption))

    def _add_chosen(self) -> None:
        if chosen := self._chosen:
            self._add(chosen[0], is_blank=False)

    def _add(self, new: Companion, *, is_blank: bool) -> None:
        record, index, _ = self._with(new)
        step = f"Add {record.companions[index].title}" if self._instead_of is None else self.windowTitle()
        editor, done = self._editor, self._done
        self.accept()
        editor.apply_to_record(step, lambda _: record)
        done(index, is_blank)
