"""The character in play and its companions, and the one way to change them. Each change is saved at once."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any

from PySide6.QtCore import Signal

from tangent_builder.dice.rolls import Rolls
from tangent_builder.exchange.files import FileProblem
from tangent_builder.library.errors import LibraryError
from tangent_builder.library.play_format import dump_state, parse_state
from tangent_builder.play.belongings import following_items
from tangent_builder.play.character_in_play import CharacterInPlay
from tangent_builder.play.companions import (
    Rolling,
    companion_in_play,
    fighting_companions,
    rolling_together,
    with_companion,
)
from tangent_builder.play.outcome import Outcome
from tangent_builder.play.state import FRESH, PlayState
from tangent_builder.ui.kit.document import Document, UndoHistory
from tangent_builder.ui.shared.fight.played import OBJECTIONS, Action, Played, objection_text

from .build_editor import BuildEditor

OWNER = ""
"""In place of the key of a companion."""
_PLAYED = "played "
"""Before a key, as the topic of a step."""
_BUILD = "build"
"""The topic of a step that is the editor's."""


class _ForAll(Outcome):
    """Its state is the owner's."""


class Session(Played, Document[PlayState]):
    """Its state is the owner's. `character` is whoever is played: the owner, a companion or a vehicle."""

    refused = Signal(str)
    wanted = Signal(str)
    """With the key of the one whose step has just been undone or redone."""
    refitted = Signal()
    """What somebody owns has changed, and with it the pools and lists that there are. `changed` follows."""

    def __init__(
        self,
        editor: BuildEditor,
        load: Callable[[], str | None],
        store: Callable[[str], None],
        history: UndoHistory[PlayState],
    ) -> None:
        super().__init__(history)
        self.editor, self._load, self._store, evaluation = editor, load, store, editor.evaluation
        self.owner = self.usual = self.character = CharacterInPlay(evaluation)
        self.book = evaluation.book
        self.unreadable = ""
        """Why the stored state could not be read. Nothing is saved over it while this is set."""
        self._read(load())
        self._attach()
        editor.stepped.connect(
            lambda label, before, after, run: self.add_step(label, before, after, _BUILD, run)
        )
        editor.changed.connect(self._follow_build)
        self.moved.connect(self._follow_step)

    @property
    def state(self) -> PlayState:
        return self.owner.state

    @property
    def key(self) -> str:
        return self.companion.key if self.companion else OWNER

    def choose(self, key: str) -> None:
        """What was made for the one before must be out of use by now."""
        self.companion = found = next(
            (each for each in fighting_companions(self.owner) if each.key == key), None
        )
        self.usual = CharacterInPlay((found and found.evaluation) or self.owner.evaluation)
        self._hold(self.state)

    def take_step(self, start: Any, end: Any, topic: str) -> None:
        if topic == _BUILD:
            self.editor.take_step(start, end, "")
        else:
            super().take_step(start, end, topic)

    def _follow_build(self) -> None:
        before, now, state = self.owner.evaluation, self.editor.evaluation, self.state
        self.owner = CharacterInPlay(now, state)
        refitted = before.character.model_copy(update={"notes": now.character.notes}) != now.character
        # The library has made the stored state follow the items. One that it lacks must do so here.
        if self.unsaved or self.unreadable or self.editor.unsaved:
            self._hold(following_items(state, before, now.character))
        else:
            with suppress(LibraryError):  # The next save says what is wrong.
                self._read(self._load())
        self.choose(self.key)
        self._catch_up(as_step=False)
        if refitted:
            self.refitted.emit()
        self.changed.emit()

    def follow(self) -> None:
        """Shows what another window saved."""
        self._read(self._load())
        self._catch_up(as_step=True)
        self.saving_tried.emit()
        self.changed.emit()

    def _read(self, stored: str | None) -> None:
        try:
            state = parse_state(stored, self.owner.evaluation)
        except FileProblem as problem:
            self.unreadable = str(problem)
        else:
            self._hold(state)
            self.unreadable = ""

    def act(self, action: Action) -> bool:
        try:
            outcome = action(self.character)
        except OBJECTIONS as objection:
            self.refuse(objection_text(objection))
            return False
        if isinstance(outcome, _ForAll):
            self.change(outcome.title, outcome.state)
        else:
            state = with_companion(self.state, self.key, outcome.state) if self.companion else outcome.state
            self.change(outcome.title, state, topic=_PLAYED + self.key)
        return True

    def refuse(self, why: str) -> None:
        self.refused.emit(why)

    def for_all(self, action: Rolling) -> Rolling:
        """The action as it passes for the owner and all that it has, whoever is being played."""

        def for_all(_: CharacterInPlay, rolls: Rolls) -> Outcome:
            owner = self.owner
            if self.companion:  # So that it is in the log on screen, even if that is empty so far.
                held = {self.key: FRESH} | owner.state.companions
                owner = owner.at(owner.state.changed(companions=held))
            return _ForAll(*rolling_together(owner, action, rolls))

        return for_all

    def passing(self, action: Action) -> Callable[[], bool]:
        """For a button or a menu: time that passes for all, with no dice."""
        return self.doing(self.for_all(lambda each, _: action(each)), Rolls())

    def start_afresh(self) -> None:
        self.change("Start afresh", FRESH.changed(awards=self.state.awards))

    def replace_unreadable(self) -> None:
        self.unreadable = ""
        self.save()

    def save(self) -> bool:
        return not self.unsaved if self.unreadable else super().save()

    def _hold(self, state: PlayState) -> None:
        self.owner = self.owner.at(state)
        self.character = (self.companion and companion_in_play(self.owner, self.key)) or self.owner

    def _follow_step(self, topic: str) -> None:
        if topic.startswith(_PLAYED):
            self.wanted.emit(topic.removeprefix(_PLAYED))

    def _write(self) -> None:
        self._store(dump_state(self.state))
