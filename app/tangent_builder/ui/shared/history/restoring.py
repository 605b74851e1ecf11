"""Going back to a revision, from whichever screen is showing."""

from tangent_builder.ui.kit.messages import notify
from tangent_builder.ui.shell.window import Shell


def restore_revision(shell: Shell, character_id: str, number: int, remark: str) -> None:
    screen = shell.current
    step = screen.step() if screen.stored_id() == character_id else ""
    # A screen that stayed open would hold the old version, and save it again at its next edit.
    if screen is not shell.home and not shell.go_home():
        return
    with shell.reporting("Nothing was restored."):
        replaced = shell.library.revert(character_id, number)
        shell.library_changed.emit(character_id)
        if replaced:
            undo = ("Undo", lambda: restore_revision(shell, character_id, replaced, "The restore is undone."))
            notify(shell, remark, undo)
    if step:
        shell.open("builder", character_id, step=step)
