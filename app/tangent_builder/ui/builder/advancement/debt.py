"""The Award Points that a revival left owing: ruling P4."""

from tangent_builder.exchange.files import FileProblem
from tangent_builder.library.play_format import parse_state
from tangent_builder.play.character_in_play import CharacterInPlay
from tangent_builder.ui.shared.editor import Editor
from tangent_builder.ui.shell.window import Shell


def owed(shell: Shell, editor: Editor) -> int:
    with shell.reporting("What is owed for a revival could not be read."):
        if text := shell.library.play.load(str(editor.record.id)):
            try:
                return CharacterInPlay(editor.latest, parse_state(text, editor.latest)).owed
            except FileProblem:
                return 0  # Play mode reports it.
    return 0
