"""The Homebrew screen: the packs and their entries on the left, and the open entry beside them."""

from collections.abc import Iterable
from functools import partial

from PySide6.QtGui import QUndoStack
from PySide6.QtWidgets import QGridLayout, QHBoxLayout, QMenu, QPushButton, QVBoxLayout, QWidget

from tangent_builder.rulebook.packs import core_rulebook
from tangent_builder.rulebook.schema.base import Ref, id_of, kind_of
from tangent_builder.text import either
from tangent_builder.ui.kit.form import input_at
from tangent_builder.ui.kit.glyphs import glyph
from tangent_builder.ui.kit.messages import complain, confirm, notify
from tangent_builder.ui.kit.unsaved import UnsavedNotice
from tangent_builder.ui.kit.widgets import SearchField, button, clear_layout, frame, label, rule
from tangent_builder.ui.shell.invitation import Invitation
from tangent_builder.ui.shell.places import beside_places
from tangent_builder.ui.shell.screen import Request, Screen
from tangent_builder.ui.shell.window import Shell

from .dialogs import NewEntryDialog
from .entry_list import EntryList
from .kinds import GROUPS, KINDS
from .naming import new_id
from .pack_chooser import PackChooser
from .pack_document import Draft, PackDocument, draft_of, entries_of
from .pane import EntryPane


def open_screen(shell: Shell, _request: Request) -> None:
    if shell.current.id != "homebrew":
        shell.go(lambda: HomebrewScreen(shell))


class HomebrewScreen(Screen):
    id = "homebrew"

    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self.pane: EntryPane | None = None
        self.chooser, self.search, self.entries = (
            PackChooser(shell),
            SearchField("Search entries"),
            EntryList(),
        )
        self._new = button("New entry")
        self._new.setMenu(QMenu(self._new))
        for kinds in GROUPS.values():
            self._new.menu().addSeparator()
            for kind, about in kinds.items():
                self._new.menu().addAction(about.noun, partial(self._ask_for_entry, kind))
        self._duplicate = button("Duplicate", on_click=self._duplicate_entry)
        self._delete = button("Delete entry", "danger", self._delete_entry)
        self._stage, main = QVBoxLayout(), QVBoxLayout()
        advice = "To keep them, cancel and export the pack to a file."
        self.notice = UnsavedNotice(self._save_all, advice, ("Export pack…", self._export_unsaved))
        main.addWidget(self.notice)
        main.addLayout(self._stage, 1)
        row = beside_places(self)
        row.addWidget(self._rail())
        row.addLayout(main, 1)
        self.search.textChanged.connect(self._list_entries)
        self.entries.picked.connect(self._picked)
        self.chooser.changed.connect(self._list_entries)
        self.chooser.opened.connect(self._show)
        self.chooser.moved.connect(self._show)
        self.chooser.opened.connect(self._show_saving)
        self.chooser.saving_tried.connect(self._show_saving)

    def _rail(self) -> QWidget:
        rail = frame("left-rail")
        rail.setFixedWidth(224)
        column, actions = QVBoxLayout(rail), QHBoxLayout()
        column.setContentsMargins(12, 10, 12, 12)
        for part in (label("Homebrew", "title"), self.chooser, rule(), self._new, self.search, self.entries):
            column.addWidget(part)
        actions.addWidget(self._duplicate)
        actions.addWidget(self._delete)
        column.addLayout(actions)
        return rail

    def title(self) -> str:
        return "Homebrew"

    def enter(self) -> None:
        self.chooser.load()
        if self.pane:
            self.entries.setFocus()

    def follow_library(self) -> None:
        self.chooser.load()

    def history(self) -> QUndoStack | None:
        return self.chooser.history

    def focus_search(self) -> None:
        self.search.setFocus()
        self.search.selectAll()

    def may_leave(self) -> bool:
        if not self.notice.may_leave():
            return False
        names = [
            document.book.name(ref)
            for document in self.chooser.documents.values()
            for ref in document.state.unsaved
        ]
        text = f"The last edits to these have a problem, so they are not saved: {', '.join(names)}."
        return not names or confirm(self, "Leave unfinished edits behind?", text, "Discard them")

    def _save_all(self) -> bool:
        saved = [document.save() for document in self.chooser.documents.values()]
        if self.pane:
            self.pane.show_state()
        return all(saved)

    def _refused(self) -> PackDocument | None:
        """A pack that the library would not take: the open one, if it is such a one."""
        documents = (self.chooser.document, *self.chooser.documents.values())
        return next((document for document in documents if document and document.failure), None)

    def _export_unsaved(self) -> None:
        if (document := self._refused()) and document is not self.chooser.document:
            self.chooser.show_pack(document.pack.id)
        self.chooser.ask_to_export()

    def _show_saving(self) -> None:
        self.notice.show_failure(document.failure if (document := self._refused()) else None)

    def _list_entries(self) -> None:
        document = self.chooser.document
        self.entries.show_entries(
            document.state if document else None, self.pane.ref if self.pane else "", self.search
        )

    def _show(self, ref: Ref = "") -> None:
        """That entry if the pack has it, or else the first."""
        document = self.chooser.document
        refs = [each for each in entries_of(document.pack) if kind_of(each) in KINDS] if document else []
        self._put_on_stage(ref if ref in refs else next(iter(refs), ""))
        self._list_entries()

    def _picked(self, ref: Ref) -> None:
        self._put_on_stage(ref)
        if self.pane:
            self.pane.retry()

    def _put_on_stage(self, ref: Ref) -> None:
        document, old = self.chooser.document, self.pane
        position = old.area.verticalScrollBar().value() if old and old.ref == ref else 0
        focused = self.focusWidget()
        place = old.place_of_focus() if old else ()
        if old:
            old.form.blockSignals(True)  # A field that loses the focus as it goes must not save again.
        clear_layout(self._stage)
        self.pane = EntryPane(document, ref) if document and ref else None
        page = self.pane or self._welcome()
        self._stage.addWidget(page)
        page.show()
        if self.pane:
            self.pane.area.verticalScrollBar().setValue(position)
            if place:
                input_at(self.pane.form, place).setFocus()
        elif focused is not self.chooser.combo:
            # Left to Qt, the focus would land on the way out.
            page.setFocus()
        for control, usable in ((self._new, document), (self._duplicate, ref), (self._delete, ref)):
            control.setEnabled(bool(usable))
        self.state_changed.emit()

    def _welcome(self) -> QWidget:
        sign = glyph("place", "homebrew")
        if self.chooser.document:
            page = Invitation(sign, "What will you make first?", "", [self._kind_buttons()])
        else:
            page = Invitation(
                sign,
                "Add your own things to the game",
                "A pack holds species, features, items, parts for companions and vehicles, and more.",
                [
                    button("Make a pack", "primary", self.chooser.ask_for_new),
                    button("Import a pack", "", self.chooser.ask_to_import),
                ],
            )
        buttons: Iterable[QPushButton] = page.findChildren(QPushButton)
        page.setFocusProxy(next(iter(buttons)))
        return page

    def _kind_buttons(self) -> QWidget:
        buttons = QWidget()
        grid = QGridLayout(buttons)
        grid.setContentsMargins(0, 8, 0, 0)
        grid.setHorizontalSpacing(18)
        for column, (title, kinds) in enumerate(GROUPS.items()):
            grid.setColumnMinimumWidth(column, 170)
            grid.addWidget(label(title.upper(), "eyebrow"), 0, column)
            for row, (kind, about) in enumerate(kinds.items(), 1):
                grid.addWidget(button(about.noun, "", partial(self._ask_for_entry, kind)), row, column)
        return buttons

    def _ask_for_entry(self, kind: str) -> None:
        if document := self.chooser.document:
            dialog = NewEntryDialog(self, kind)
            dialog.ask(lambda: self._add(document, kind, dialog.draft()))

    def _add(self, document: PackDocument, kind: str, draft: Draft) -> None:
        taken = {
            id_of(ref)
            for each in self.chooser.documents.values()
            for ref in entries_of(each.pack)
            if kind_of(ref) == kind
        }
        core = core_rulebook()
        entry_id = new_id(
            draft["name"], {*taken, *core.tables[kind], *(core.common_traits if kind == "trait" else ())}
        )
        document.add(kind, draft | {"id": entry_id})
        self.search.clear()
        self._show(f"{kind}.{entry_id}")
        if self.pane:
            self.pane.setFocus()

    def _duplicate_entry(self) -> None:
        if pane := self.pane:
            entry = entries_of(pane.document.pack)[pane.ref]
            self._add(pane.document, kind_of(pane.ref), draft_of(entry) | {"name": f"{entry.name} copy"})

    def _delete_entry(self) -> None:
        if pane := self.pane:
            name = pane.document.book.name(pane.ref)
            if users := pane.document.referrers(pane.ref):
                cause = f"It is used by {either(users, 'and')}. Take it out of there first."
                complain(self, f"{name} cannot be deleted yet.", cause)
                return
            pane.document.delete(pane.ref)
            if pane.ref not in entries_of(pane.document.pack):
                self._show()
                notify(self, f"Deleted {name}. Edit > Undo brings it back.")
