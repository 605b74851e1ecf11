"""The Award Points that a revival left owing: ruling P4."""

from pydantic import ValidationError

from tangent_builder.play.character_in_play import CharacterInPlay
from tangent_builder.play.state import PlayState
from tangent_builder.ui.shared.editor import Editor
from tangent_builder.ui.shell.window import Shell


def owed(shell: Shell, editor: Editor) -> int:
    with shell.reporting("What is owed for a revival could not be read."):
        if text := shell.library.play.load(str(editor.record.id)):
            try:
                return CharacterInPlay(editor.latest, PlayState.model_validate_json(text)).owed
            except ValidationError:
                return 0  # Play mode reports it.
    return 0
