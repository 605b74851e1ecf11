"""The header's buttons for a variant: branch, flip and compare."""

from collections.abc import Callable
from contextlib import suppress

from PySide6.QtWidgets import QHBoxLayout, QWidget

from tangent_builder.library.errors import LibraryError
from tangent_builder.library.versions.variants import Pair
from tangent_builder.ui.kit.messages import notify
from tangent_builder.ui.kit.widgets import button
from tangent_builder.ui.shared.editor import Editor
from tangent_builder.ui.shell.window import Shell


class VariantControls(QWidget):
    def __init__(self, shell: Shell, editor: Editor) -> None:
        super().__init__()
        self._shell, self._editor = shell, editor
        self._id = str(editor.record.id)
        self._pair: Pair | None = None
        self.flip, self.main = button("Flip", "", self._flip), button("", "", self._branch_or_compare)
        row = QHBoxLayout(self)
        row.setContentsMargins(0, 0, 0, 0)
        row.setSpacing(8)
        row.addWidget(self.flip)
        row.addWidget(self.main)
        self.refresh()

    def commands(self) -> dict[str, Callable[[], object]]:
        return {"variant": self._branch_or_compare, **({"flip": self._flip} if self._pair else {})}

    def refresh(self) -> None:
        with suppress(LibraryError):  # The next save or opening says what is wrong.
            self._pair = self._shell.library.variants.pair_of(self._id)
        other = "original" if self._pair and self._pair.variant == self._id else "variant"
        self.flip.setVisible(bool(self._pair))
        self.flip.setAccessibleName(f"Flip to the {other}")
        self.flip.setToolTip(f"Flip to the {other} (F4)")
        self.main.setText("Compare" if self._pair else "Try a variant")
        self.main.setAccessibleName(f"Compare with the {other}" if self._pair else self.main.text())
        about = (
            f"See it beside the {other}, and keep one" if self._pair else "Edit a copy, compare, and keep one"
        )
        self.main.setToolTip(f"{about} (Ctrl+Shift+T)")

    def _branch_or_compare(self) -> None:
        shell = self._shell
        if (self._editor.unsaved or not shell.current.stored_id()) and not self._editor.save():
            return
        self.refresh()
        if self._pair:
            from .dialog import CompareDialog

            with shell.reporting("The two could not be compared."):
                CompareDialog(shell, self._pair).open()
            return
        with shell.reporting("No variant was made."):
            if shell.open(
                "builder", shell.library.variants.branch(self._id).variant, step=shell.current.step()
            ):
                notify(shell, "This is a variant, so edit freely. Compare shows it beside the original.")

    def _flip(self) -> None:
        shell = self._shell
        self.refresh()
        if pair := self._pair:
            to_original = self._id == pair.variant
            shell.open("builder", pair.original if to_original else pair.variant, step=shell.current.step())
