"""The menus."""

import os
from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtGui import QActionGroup, QKeySequence, QUndoStack
from PySide6.QtWidgets import QMenu, QWidget

from tangent_builder.rules import Evaluation

from .about import show_about
from .help.commands import add_help
from .kit.messages import notify
from .kit.settings import PAPER, THEME, Setting, T
from .kit.theme import follow_theme
from .kit.widgets import plain_caption
from .shared import characters, outputs
from .shared.history.commands import add_backups, open_damaged, open_history, watch_for_damage
from .shell.command_keys import CommandKeys
from .shell.screen import ScreenId
from .shell.window import Shell

Key = QKeySequence.StandardKey


def add_menus(shell: Shell) -> None:
    for add in (_add_file_menu, _add_edit_menu, _add_view_menu, _add_help_menu):
        add(shell)


def _add_for_screen(shell: Shell, menu: str, text: str, command: str, *keys: str) -> None:
    """A command that is enabled while the screen offers it."""

    def offered() -> Callable[[], object] | None:
        return shell.current.commands().get(command)

    shell.add_command(menu, text, lambda: (run := offered()) and run(), *keys, when=offered)


def _add_file_menu(shell: Shell) -> None:
    def on_subject(text: str, run: Callable[[QWidget, Evaluation], None], keys: str, own: str = "") -> None:
        """A screen with no character may have a command of its `own` for it."""

        def offered() -> Callable[[], object] | None:
            subject = shell.current.subject()
            return partial(run, shell, subject) if subject else shell.current.commands().get(own)

        shell.add_command("File", text, lambda: (command := offered()) and command(), keys, when=offered)

    def as_it_stands(output: Callable[..., None]) -> Callable[[QWidget, Evaluation], None]:
        return lambda parent, subject: output(parent, subject, shell.current.play_state())

    def on_stored(text: str, run: Callable[[Shell, str], None], *keys: str) -> None:
        def stored_id() -> str:
            return shell.current.stored_id() or ""

        shell.add_command("File", text, lambda: run(shell, stored_id()), *keys, when=stored_id)

    def take_drop(paths: list[Path]) -> None:
        if shell.current.id == "desk" or any(map(os.path.isdir, paths)):
            shell.open("desk", paths=paths)
        else:
            characters.take_in(shell, paths)

    menu = shell.menu("File")
    shell.add_command("File", "&New character", lambda: shell.open("builder"), Key.New)
    shell.add_command("File", "&Open file…", lambda: characters.ask_to_view(shell), Key.Open)
    shell.add_command("File", "&Import…", lambda: characters.ask_to_import(shell), "Ctrl+I")
    menu.addSeparator()
    on_subject("Export &character…", outputs.export_character, "Ctrl+Shift+E")
    on_subject("&Export PDF…", as_it_stands(outputs.export_pdf), "Ctrl+E", "export-pdf")
    on_subject("&Print…", as_it_stands(outputs.print_sheet), "Ctrl+P", "print")
    on_subject("Copy as te&xt", as_it_stands(outputs.copy_as_text), "Ctrl+Shift+C")
    shell.add_command("File", "Export ever&ything…", lambda: outputs.export_everything(shell))
    _add_option(menu, "Paper &size", PAPER)
    menu.addSeparator()
    on_stored("&Duplicate", characters.duplicate, "Ctrl+D")
    on_stored("&History…", open_history, "Ctrl+Shift+Y")
    on_stored("De&lete", characters.trash)
    shell.add_command("File", "Da&maged items…", lambda: open_damaged(shell))
    watch_for_damage(shell)
    add_backups(shell)
    menu.addSeparator()
    shell.add_command("File", "&Quit", shell.close, "Ctrl+Q")
    shell.files_dropped.connect(take_drop)


def _add_edit_menu(shell: Shell) -> None:
    no_history = QUndoStack(shell)

    def history() -> QUndoStack:
        return shell.current.history() or no_history

    # The edit may belong to a step that is not on screen, so say what it was.
    def undo() -> None:
        notify(shell, f"Undone: {history().undoText()}")
        history().undo()

    def redo() -> None:
        if history().canRedo():
            notify(shell, f"Redone: {history().redoText()}")
            history().redo()

    def search() -> None:
        """Where no entry can be taken, the help's search tells what each one is."""
        shell.current.commands().get("search", lambda: shell.help_wanted.emit(""))()

    def name_edits() -> None:
        undoing.setText(f"&Undo {plain_caption(history().undoText())}".strip())
        redoing.setText(f"&Redo {plain_caption(history().redoText())}".strip())

    undoing = shell.add_command("Edit", "&Undo", undo, Key.Undo, when=lambda: history().canUndo())
    redoing = shell.add_command(
        "Edit", "&Redo", redo, "Ctrl+Shift+Z", "Ctrl+Y", Key.Redo, when=lambda: history().canRedo()
    )
    shell.state_changed.connect(name_edits)
    CommandKeys(shell, (undoing, redoing))
    shell.menu("Edit").addSeparator()
    shell.add_command("Edit", "&Find", lambda: shell.current.focus_search(), Key.Find)
    shell.add_command("Edit", "&Search everything…", search, "Ctrl+K")
    _add_for_screen(shell, "Edit", "Finish my &build", "finish", "Ctrl+B")
    _add_for_screen(shell, "Edit", "Try or compare a &variant", "variant", "Ctrl+Shift+T")
    _add_for_screen(shell, "Edit", "Fli&p original and variant", "flip", "F4")


def _add_view_menu(shell: Shell) -> None:
    def playable() -> str:
        return shell.current.playable_id() or ""

    shell.add_command("View", "Pl&ay", lambda: shell.open("play", playable()), "Ctrl+R", when=playable)
    tools: tuple[tuple[str, ScreenId, str], ...] = (
        ("&Combat", "combat", "Ctrl+T"),
        ("&GM's desk", "desk", "Ctrl+G"),
        ("&Encounters", "encounters", "Ctrl+Shift+G"),
        ("&Homebrew", "homebrew", "Ctrl+Shift+H"),
    )
    for text, screen, keys in tools:
        shell.add_command("View", text, partial(shell.open, screen), keys)
    shell.add_command(
        "View", "&Library", shell.go_home, "Ctrl+L", when=lambda: shell.current is not shell.home
    )
    _add_for_screen(shell, "View", "&Next step", "next-step", "Ctrl+PgDown", "Ctrl+]")
    _add_for_screen(shell, "View", "&Previous step", "previous-step", "Ctrl+PgUp", "Ctrl+[")
    _add_for_screen(shell, "View", "&Sheet, and back", "sheet", "F2")
    _add_for_screen(shell, "View", "&Findings", "findings", "Ctrl+J")
    shell.menu("View").addSeparator()
    _add_option(shell.menu("View"), "&Theme", THEME, follow_theme)


def _add_help_menu(shell: Shell) -> None:
    add_help(shell)
    shell.menu("Help").addSeparator()
    shell.add_command("Help", "&About Tangent Builder", lambda: show_about(shell))


def _add_option(menu: QMenu, title: str, option: Setting[T], then: Callable[[], None] = lambda: None) -> None:
    submenu = menu.addMenu(title)
    group = QActionGroup(submenu)
    actions = {value: group.addAction(f"&{name}") for value, name in option.names.items()}
    for value, action in actions.items():
        action.setCheckable(True)
        action.setData(value)
        submenu.addAction(action)
    group.triggered.connect(lambda action: option.set(action.data()))
    group.triggered.connect(lambda _action: then())
    submenu.aboutToShow.connect(lambda: actions[option.get()].setChecked(True))
