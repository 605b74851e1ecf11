"""The library's packs: which one is open, and making, importing, exporting and deleting them."""

from pathlib import Path
from uuid import uuid4

from PySide6.QtCore import Signal
from PySide6.QtGui import QUndoStack
from PySide6.QtWidgets import QGridLayout, QWidget

from tangent_builder.exchange.files import FileProblem, safe_stem
from tangent_builder.exchange.kinds import FileKind
from tangent_builder.exchange.pack_file import dump_pack
from tangent_builder.library.importing import pack_import
from tangent_builder.rulebook.schema.pack import Pack
from tangent_builder.ui.kit.combo import Combo
from tangent_builder.ui.kit.messages import (
    STAYS_IN_BACKUPS,
    ask_to_open,
    ask_to_save,
    complain,
    confirm,
    notify,
)
from tangent_builder.ui.kit.widgets import button
from tangent_builder.ui.shared.importing import carry_out
from tangent_builder.ui.shared.outputs import write_export
from tangent_builder.ui.shell.window import Shell

from .dialogs import NameDialog
from .pack_document import PackDocument

_FILES = ("Homebrew packs (*.tangent-pack.json *.json)",)


class PackChooser(QWidget):
    opened = Signal()
    changed = Signal()
    moved = Signal(str)
    saving_tried = Signal()

    def __init__(self, shell: Shell) -> None:
        super().__init__()
        self._shell = shell
        self.documents: dict[str, PackDocument] = {}
        self._open = ""
        self.combo = Combo("Pack")
        self.combo.changed.connect(lambda: self.show_pack(self.combo.value()))
        grid = QGridLayout(self)
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setSpacing(2)
        grid.addWidget(self.combo, 0, 0, 1, 3)
        # The entries below have a New and a Delete of their own.
        commands = (
            ("New pack", "New pack", self.ask_for_new),
            ("Import", "Import pack", self.ask_to_import),
            ("Export", "Export pack", self.ask_to_export),
            ("Rename", "Rename pack", self._ask_to_rename),
            ("Delete pack", "Delete pack", self._delete),
        )
        buttons = []
        for index, (text, name, run) in enumerate(commands):
            buttons.append(button(text, "link", run))
            buttons[-1].setAccessibleName(name)
            grid.addWidget(buttons[-1], 1 + index // 3, index % 3, 1, 2 if run == self._delete else 1)
        self._need_a_pack = buttons[2:]

    @property
    def document(self) -> PackDocument | None:
        return self.documents.get(self._open)

    @property
    def history(self) -> QUndoStack | None:
        return self.document.undo_stack if self.document else None

    def load(self) -> None:
        """Shows what the library has now, but for a pack with edits that it would not take."""
        with self._shell.reporting("Your homebrew cannot be read."):
            known = self.documents
            packs = {pack.id: pack for pack in self._shell.library.packs.all()}
            self.documents = {
                key: document
                for key, document in known.items()
                if document.failure or document.state.unsaved or document.pack == packs.get(key)
            }
            if known and self.documents.keys() == known.keys() == packs.keys():
                return
            fresh = [pack for key, pack in packs.items() if key not in self.documents]
            for pack in fresh:
                self._adopt(pack)
        self.show_pack(self._open if self._open in self.documents else next(iter(self.documents), ""))

    def ask_for_new(self) -> None:
        dialog = NameDialog(self, "New pack", "Create")
        dialog.ask(lambda: self._add(Pack(id=str(uuid4()), name=dialog.name)))

    def ask_to_import(self) -> None:
        ask_to_open(self, "Import a pack", _FILES, lambda paths: self._import(paths[0]), many=False)

    def _store(self, pack: Pack, base: Pack | None = None) -> None:
        packs = self._shell.library.packs
        before = len(packs.all())
        packs.save(pack, base)
        if base and len(packs.all()) > before:
            notify(self, f"Another window had changed {pack.name}. Its version is kept as a copy.")
        self._shell.campaigns_changed.emit()

    def _adopt(self, pack: Pack) -> None:
        history = self._shell.undo_history("pack", pack.id)
        document = self.documents[pack.id] = PackDocument(pack, self._store, history)
        document.changed.connect(self._list_packs)
        document.changed.connect(self.changed)
        document.moved.connect(self.moved)
        document.saving_tried.connect(self.saving_tried)

    def show_pack(self, pack_id: str) -> None:
        self._open = pack_id
        self._list_packs()
        self.opened.emit()

    def _list_packs(self) -> None:
        names = {key: document.pack.name or key for key, document in self.documents.items()}
        self.combo.show_options(names or {"": "No packs yet"}, self._open)
        self.combo.setEnabled(bool(names))
        for control in self._need_a_pack:
            control.setVisible(bool(names))

    def _add(self, pack: Pack) -> None:
        with self._shell.reporting("The pack was not saved."):
            self._store(pack)
            self._adopt(pack)
            self.show_pack(pack.id)

    def _import(self, path: Path) -> None:
        def show() -> None:
            before = {key: document.pack for key, document in self.documents.items()}
            self.load()
            self.show_pack(
                next((key for key, b in self.documents.items() if b.pack != before.get(key)), self._open)
            )

        with self._shell.reporting("The pack was not imported."):
            try:
                carry_out(self._shell, [pack_import(self._shell.library, path)], show)
            except FileProblem as problem:
                complain(self, "The pack was not imported.", problem)

    def ask_to_export(self) -> None:
        name = f"{safe_stem(self.documents[self._open].pack.name)}.tangent-pack.json"
        ask_to_save(self, "Export the pack", name, ("Homebrew packs (*.tangent-pack.json)",), self._export)

    def _export(self, path: Path, _kind: str) -> None:
        state = self.documents[self._open].state
        remark = ", without the unsaved edits" if state.unsaved else ""
        write_export(self, path, FileKind.PACK, dump_pack(state.pack), remark=remark)

    def _ask_to_rename(self) -> None:
        document = self.documents[self._open]
        dialog = NameDialog(self, "Rename pack", "Rename", document.pack.name)
        dialog.ask(lambda: document.rename(dialog.name))

    def _delete(self) -> None:
        text = f"This cannot be undone. Characters and campaigns keep their own copies. {STAYS_IN_BACKUPS}"
        if confirm(self, f'Delete "{self.documents[self._open].pack.name}"?', text, "Delete"):
            with self._shell.reporting("The pack was not deleted."):
                self._shell.library.packs.delete(self._open)
                del self.documents[self._open]
                self._shell.campaigns_changed.emit()
                self.show_pack(next(iter(self.documents), ""))
