"""Making what is on screen count before a command or a button acts on it."""

from PySide6.QtWidgets import (
    QAbstractItemDelegate,
    QAbstractItemView,
    QAbstractSpinBox,
    QApplication,
    QComboBox,
    QLineEdit,
)


def finish_typing() -> None:
    """What is typed but not yet entered counts, as it would if its field lost the focus."""
    field = QApplication.focusWidget()
    if isinstance(field, QAbstractSpinBox):
        field.interpretText()
    elif isinstance(field, QComboBox) and field.isEditable() and field.lineEdit().isModified():
        field.lineEdit().editingFinished.emit()
    elif isinstance(field, QLineEdit) and isinstance(table := field.parent().parent(), QAbstractItemView):
        table.commitData(field)
        table.closeEditor(field, QAbstractItemDelegate.EndEditHint.NoHint)
    elif isinstance(field, QLineEdit) and field.isModified():
        field.editingFinished.emit()
