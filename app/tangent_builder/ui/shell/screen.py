"""What the window asks of whatever fills it, and the ids by which screens are reached."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Literal, NamedTuple

from PySide6.QtCore import Signal
from PySide6.QtGui import QUndoStack
from PySide6.QtWidgets import QWidget

if TYPE_CHECKING:
    from tangent_builder.play.state import PlayState
    from tangent_builder.rules import Evaluation

    from .window import Shell

ScreenId = Literal["library", "file", "builder", "combat", "play", "desk", "encounters", "homebrew"]
SCREEN_MODULES: dict[ScreenId, str] = {
    "library": "tangent_builder.ui.library.screen",
    "file": "tangent_builder.ui.library.file_view",
    "builder": "tangent_builder.ui.builder.screen",
    "combat": "tangent_builder.ui.combat.screen",
    "play": "tangent_builder.ui.play.screen",
    "desk": "tangent_builder.ui.gm.screen",
    "encounters": "tangent_builder.ui.encounters.screen",
    "homebrew": "tangent_builder.ui.homebrew.screen",
}
"""Each has `open_screen(shell, request)`, and is imported when it is first opened."""


class Request(NamedTuple):
    """What a screen is opened on."""

    character_id: str = ""
    step: str = ""
    paths: Sequence[Path] = ()
    encounter_id: str = ""


class Screen(QWidget):
    """Something that fills the window. The menus act on what it says it is showing."""

    id: ScreenId | None = None
    state_changed = Signal()
    """Its title, or what the commands could act on, is different."""

    def __init__(self, shell: Shell) -> None:
        # Made where it will be shown, since Qt styles every widget anew when a screen changes parent.
        super().__init__(shell.centralWidget())
        self.hide()
        self.shell = shell

    def commands(self) -> Mapping[str, Callable[[], object]]:
        """Those of the menus that only this screen can carry out, by id."""
        return {}

    def step(self) -> str:
        """The id of the builder's step that is shown."""
        return ""

    def title(self) -> str:
        return ""

    def subject(self) -> Evaluation | None:
        """The character to export or print."""
        return None

    def stored_id(self) -> str | None:
        """The character of the library to duplicate or delete."""
        return None

    def playable_id(self) -> str | None:
        return self.stored_id()

    def play_state(self) -> PlayState | None:
        """What an exported or printed sheet has marked on it."""
        return None

    def way_back(self) -> Callable[[], Screen] | None:
        """Call it while leaving. It makes the builder that Play or Combat returns to."""
        return None

    def history(self) -> QUndoStack | None:
        """What Edit > Undo acts on."""
        return None

    def typing_to_undo(self) -> Callable[[], None] | None:
        """Takes back what is typed in the focused field and is no step yet. The Undo key does this first."""
        return None

    def enter(self) -> None:
        """Called each time that it is shown."""

    def follow_library(self) -> None:
        """Called when the library was changed from outside this window. It may raise LibraryError."""

    def may_leave(self) -> bool:
        return True

    def focus_search(self) -> None:
        """Edit > Find."""
