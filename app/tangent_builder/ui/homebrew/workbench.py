"""A pack that is being edited: what is stored, the drafts that cannot be stored yet, and the history."""

import json
import re
from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from pydantic import ValidationError
from PySide6.QtCore import QObject, Signal

from tangent_builder.campaign.homebrew import rulebook_with
from tangent_builder.exchange.pack_file import pack_problems
from tangent_builder.library.errors import LibraryError
from tangent_builder.rulebook.packs import core_rulebook
from tangent_builder.rulebook.schema.base import Entry, Ref, id_of, kind_of
from tangent_builder.rulebook.schema.mechanics import CHOICE
from tangent_builder.rulebook.schema.pack import HOMEBREW_TABLES, Pack
from tangent_builder.rulebook.validation.references import references_of
from tangent_builder.ui.kit.undo import UndoHistory

from .groups import Field
from .kinds import KINDS

Draft = dict[str, Any]
_TABLES = {kind: table for table, kind in HOMEBREW_TABLES.items()}
_NO_CHOICE = "A rule names what was chosen, but the player makes no choice of that kind."


def entries_of(pack: Pack) -> dict[Ref, Entry]:
    return {f"{kind}.{entry.id}": entry for kind, table in _TABLES.items() for entry in getattr(pack, table)}


def draft_of(entry: Entry) -> Draft:
    return entry.model_dump(mode="json", exclude_defaults=True)


def entry_from(kind: str, draft: Draft) -> Entry:
    return KINDS[kind].model.model_validate_json(json.dumps(draft))


class Unsaved(NamedTuple):
    draft: Draft
    problems: list[str]


class State(NamedTuple):
    pack: Pack
    unsaved: Mapping[Ref, Unsaved]


class Workbench(QObject):
    changed = Signal()
    moved = Signal(str)
    """After an undo or redo, with the entry that it touched."""
    saving_tried = Signal()

    def __init__(
        self, pack: Pack, store: Callable[[Pack, Pack], object], history: UndoHistory[State]
    ) -> None:
        """`store` takes the new version, and the one that was last stored."""
        super().__init__()
        self.state = State(pack, {})
        self.book = rulebook_with(core_rulebook(), (pack,))
        self.history, self._store = history, store
        self._stored = pack
        self.failure = ""
        """Why the library lacks the pack as it is here."""
        history.attach(lambda: self.state, self._move)

    @property
    def pack(self) -> Pack:
        return self.state.pack

    def draft(self, ref: Ref) -> Draft:
        unsaved = self.state.unsaved.get(ref)
        return unsaved.draft if unsaved else draft_of(entries_of(self.pack)[ref])

    def referrers(self, ref: Ref) -> list[str]:
        entries = entries_of(self.pack).items()
        return [entry.name for other, entry in entries if other != ref and ref in references_of(entry)]

    def rename(self, name: str) -> None:
        self._apply(
            "Rename the pack", "", self.state._replace(pack=self.pack.model_copy(update={"name": name}))
        )

    def add(self, kind: str, draft: Draft) -> None:
        ref = f"{kind}.{draft['id']}"
        pack = self._with(ref, entry_from(kind, draft))
        self._apply(f"Add {draft['name']}", ref, self.state._replace(pack=pack))

    def delete(self, ref: Ref) -> None:
        self._apply(f"Delete {self.book.name(ref)}", ref, State(self._with(ref, None), self._others(ref)))

    def edit(self, ref: Ref, draft: Draft, problems: list[str], field: str = "") -> None:
        """Stores the draft if neither the form nor the pack has a problem with it, or else holds it.

        A run of edits to one `field` is one step to undo.
        """
        pack = self.pack
        if not problems:
            pack, problems = self._tried(ref, draft)
        unsaved = self._others(ref) | ({ref: Unsaved(draft, problems)} if problems else {})
        self._apply(
            f"Edit {self.book.name(ref)}", ref, State(self.pack if problems else pack, unsaved), field
        )

    def show(self, state: State) -> None:
        before, self.state = self.pack, state
        if state.pack != before:
            self.save()
            self.book = rulebook_with(core_rulebook(), (state.pack,))
        self.changed.emit()

    def save(self) -> bool:
        try:
            if self.pack != self._stored:
                self._store(self.pack, self._stored)
        except LibraryError as error:
            self.failure = str(error)
        else:
            self._stored, self.failure = self.pack, ""
        self.saving_tried.emit()
        return not self.failure

    def _tried(self, ref: Ref, draft: Draft) -> tuple[Pack, list[str]]:
        try:
            entry = entry_from(kind_of(ref), draft)
        except ValidationError as error:
            place = error.errors()[0]["loc"]
            if place[0] == "traits" and isinstance(place[1], int):
                name = draft["traits"][place[1]]["name"] or place[1] + 1
                return self.pack, [f'The trait "{name}" is unfinished.']
            return self.pack, [f"{str(place[0]).replace('_', ' ').capitalize()}: {error.errors()[0]['msg']}."]
        if any(_lacks_choice(part) for part in draft.get("traits") or [draft]):
            return self.pack, [_NO_CHOICE]
        pack = self._with(ref, entry)
        return pack, list(dict.fromkeys(self._in_plain_words(ref, each) for each in pack_problems(pack)))

    def _in_plain_words(self, ref: Ref, problem: str) -> str:
        """With the labels of the form and the names of entries, in place of the keys of the file."""
        if CHOICE in problem:
            return _NO_CHOICE
        if own := re.match(rf'\w+ "{id_of(ref)}": (\w+)(?:\[(\d+)\])?\S*(.*)', problem):
            key, row, cause = own.groups()
            labels = {
                field.key: field.label for field in KINDS[kind_of(ref)].fields if isinstance(field, Field)
            }
            place = labels.get(key, key) + (f" {int(row) + 1}" if row else "")
            problem = f"{place}: A setting here{cause}"
        return re.sub(r"[a-z]+\.[a-z0-9-]+", lambda named: self.book.name(named[0]), problem).replace(
            "->", "→"
        )

    def _others(self, ref: Ref) -> dict[Ref, Unsaved]:
        return {other: unsaved for other, unsaved in self.state.unsaved.items() if other != ref}

    def _with(self, ref: Ref, entry: Entry | None) -> Pack:
        table = _TABLES[kind_of(ref)]
        entries = {each.id: each for each in getattr(self.pack, table)} | {id_of(ref): entry}
        return self.pack.model_copy(update={table: tuple(filter(None, entries.values()))})

    def _apply(self, label: str, ref: Ref, state: State, field: str = "") -> None:
        before = self.state
        if state == before:
            return
        self.show(state)
        self.history.record(label, before, state, topic=ref, run=(ref, field) if field else None)

    def _move(self, state: State, ref: object) -> None:
        self.show(state)
        self.moved.emit(ref or "")


def _lacks_choice(draft: Draft) -> bool:
    return "choice" not in draft and CHOICE in json.dumps([draft.get("requires"), draft.get("grants")])
