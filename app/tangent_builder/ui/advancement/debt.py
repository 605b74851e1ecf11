"""The Award Points that a revival left owing: ruling P4."""

from pydantic import ValidationError

from ...combat.play.state import PlayState
from ...combat.play.table import Table
from ..editor import Editor
from ..shell import Shell


def owed(shell: Shell, editor: Editor) -> int:
    with shell.reporting("What is owed for a revival could not be read."):
        if text := shell.library.play.load(str(editor.record.id)):
            try:
                return Table(editor.latest, PlayState.model_validate_json(text)).owed
            except ValidationError:
                return 0  # Play mode reports it.
    return 0
