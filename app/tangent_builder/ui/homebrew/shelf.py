"""The library's packs: which one is open, and making, importing, exporting and deleting them."""

from pathlib import Path
from uuid import uuid4

from PySide6.QtCore import Signal
from PySide6.QtGui import QUndoStack
from PySide6.QtWidgets import QGridLayout, QWidget

from ...exchange.files import FileProblem, safe_stem, write_bytes
from ...exchange.pack_file import dump_pack, read_pack
from ...rules.findings import either
from ...rules.schema.pack import Pack
from ..messages import ask_to_open, ask_to_save, complain, confirm, notify
from ..pickers.inputs import Combo
from ..shell import Shell
from ..widgets import button
from .dialogs import NameDialog
from .workbench import Workbench, entries_of

_FILES = ("Homebrew packs (*.tangent-pack.json *.json)",)


class PackShelf(QWidget):
    opened = Signal()
    changed = Signal()
    moved = Signal(str)
    saving_tried = Signal()

    def __init__(self, shell: Shell) -> None:
        super().__init__()
        self._shell = shell
        self.benches: dict[str, Workbench] = {}
        self._histories: dict[str, QUndoStack] = {}
        self._open = ""
        self.combo = Combo("Pack")
        self.combo.picked.connect(self._show)
        grid = QGridLayout(self)
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setSpacing(2)
        grid.addWidget(self.combo, 0, 0, 1, 3)
        commands = {
            "New": self.ask_for_new,
            "Import": self.ask_to_import,
            "Export": self.ask_to_export,
            "Rename": self._ask_to_rename,
            "Delete": self._delete,
        }
        buttons = []
        for index, (text, run) in enumerate(commands.items()):
            # The entries below have a New and a Delete of their own.
            buttons.append(button(f"{text} pack" if text in ("New", "Delete") else text, "link", run))
            buttons[-1].setAccessibleName(f"{text} pack")
            grid.addWidget(buttons[-1], 1 + index // 3, index % 3, 1, 2 if text == "Delete" else 1)
        self._need_a_pack = buttons[2:]

    @property
    def bench(self) -> Workbench | None:
        return self.benches.get(self._open)

    @property
    def history(self) -> QUndoStack | None:
        return self._histories.get(self._open)

    def load(self) -> None:
        with self._shell.reporting("Your homebrew cannot be read."):
            for pack in self._shell.library.packs.all():
                self._adopt(pack)
        self._show(next(iter(self.benches), ""))

    def ask_for_new(self) -> None:
        dialog = NameDialog(self, "New pack", "Create")
        dialog.ask(lambda: self._add(Pack(id=str(uuid4()), name=dialog.name)))

    def ask_to_import(self) -> None:
        ask_to_open(self, "Import a pack", _FILES, lambda paths: self._import(paths[0]), many=False)

    def _store(self, pack: Pack, base: Pack | None = None) -> None:
        self._shell.library.packs.save(pack, base)
        self._shell.campaigns_changed.emit()

    def _adopt(self, pack: Pack) -> None:
        history = self._histories[pack.id] = QUndoStack(self)
        bench = self.benches[pack.id] = Workbench(pack, self._store, history)
        bench.changed.connect(self._list_packs)
        bench.changed.connect(self.changed)
        bench.moved.connect(self.moved)
        bench.saving_tried.connect(self.saving_tried)
        history.indexChanged.connect(self._shell.state_changed)

    def _show(self, pack_id: str) -> None:
        self._open = pack_id
        self._list_packs()
        self.opened.emit()

    def _list_packs(self) -> None:
        names = {key: bench.pack.name or key for key, bench in self.benches.items()}
        self.combo.show_options(names or {"": "No packs yet"}, self._open)
        self.combo.setEnabled(bool(names))
        for control in self._need_a_pack:
            control.setVisible(bool(names))

    def _add(self, pack: Pack) -> None:
        with self._shell.reporting("The pack was not saved."):
            self._store(pack)
            self._adopt(pack)
            self._show(pack.id)

    def _import(self, path: Path) -> None:
        try:
            pack = read_pack(path)
        except FileProblem as problem:
            complain(self, "The pack was not imported.", problem)
            return
        pack = pack.model_copy(update={"id": pack.id or str(uuid4()), "name": pack.name or path.stem})
        for other in (bench.pack for key, bench in self.benches.items() if key != pack.id):
            if shared := [entry.name for ref, entry in entries_of(pack).items() if ref in entries_of(other)]:
                cause = f'Your pack "{other.name}" already has {either(shared[:5], "and")}.'
                complain(self, "The pack was not imported.", cause)
                return
        old = self.benches.get(pack.id)
        text = "The file is another version of this pack. Your own changes to it will be lost."
        if not old or old.pack == pack or confirm(self, f'Replace "{old.pack.name}"?', text, "Replace"):
            self._add(pack)

    def ask_to_export(self) -> None:
        name = f"{safe_stem(self.benches[self._open].pack.name)}.tangent-pack.json"
        ask_to_save(self, "Export the pack", name, ("Homebrew packs (*.json)",), self._export)

    def _export(self, path: Path, _kind: str) -> None:
        state = self.benches[self._open].state
        try:
            write_bytes(path, dump_pack(state.pack))
        except FileProblem as problem:
            complain(self, "The pack was not exported.", problem)
        else:
            notify(self, f"Exported {path.name}" + (", without the unsaved edits" if state.unsaved else ""))

    def _ask_to_rename(self) -> None:
        bench = self.benches[self._open]
        dialog = NameDialog(self, "Rename pack", "Rename", bench.pack.name)
        dialog.ask(lambda: bench.rename(dialog.name))

    def _delete(self) -> None:
        text = "This cannot be undone. Characters and campaigns that use its entries keep their own copies."
        if confirm(self, f'Delete "{self.benches[self._open].pack.name}"?', text, "Delete"):
            with self._shell.reporting("The pack was not deleted."):
                self._shell.library.packs.delete(self._open)
                del self.benches[self._open], self._histories[self._open]
                self._shell.campaigns_changed.emit()
                self._show(next(iter(self.benches), ""))
