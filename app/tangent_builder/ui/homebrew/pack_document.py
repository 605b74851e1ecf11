"""A pack that is being edited: what is stored, the drafts that cannot be stored yet, and the history."""

import json
from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from pydantic import ValidationError

from tangent_builder.campaign.homebrew import rulebook_with
from tangent_builder.exchange.pack_file import pack_faults
from tangent_builder.rulebook.packs import core_rulebook
from tangent_builder.rulebook.places import Place
from tangent_builder.rulebook.rulebook import Rulebook
from tangent_builder.rulebook.schema.base import Entry, Ref, id_of, kind_of
from tangent_builder.rulebook.schema.mechanics import CHOICE
from tangent_builder.rulebook.schema.pack import HOMEBREW_TABLES, Pack
from tangent_builder.rulebook.validation.references import references_of
from tangent_builder.ui.kit.document import Document, UndoHistory
from tangent_builder.ui.kit.form import Form

from .kinds import KINDS
from .wording import NO_CHOICE, fault_text, invalid_text

Draft = dict[str, Any]
_TABLES = {kind: table for table, kind in HOMEBREW_TABLES.items()}


def entries_of(pack: Pack) -> dict[Ref, Entry]:
    return {f"{kind}.{entry.id}": entry for kind, table in _TABLES.items() for entry in getattr(pack, table)}


def draft_of(entry: Entry) -> Draft:
    return entry.model_dump(mode="json", exclude_defaults=True)


def entry_from(kind: str, draft: Draft) -> Entry:
    return KINDS[kind].model.model_validate_json(json.dumps(draft))


class UnsavedDraft(NamedTuple):
    draft: Draft
    problems: list[str]


class PackState(NamedTuple):
    pack: Pack
    unsaved: Mapping[Ref, UnsavedDraft]


class PackDocument(Document[PackState]):
    """The topic of each step to undo is the entry that it touched."""

    def __init__(
        self, pack: Pack, store: Callable[[Pack, Pack], object], history: UndoHistory[PackState]
    ) -> None:
        """`store` takes the new version, and the one that was last stored."""
        super().__init__(history)
        self._state, self._store, self._stored = PackState(pack, {}), store, pack
        self._book: Rulebook | None = None
        self._attach()

    @property
    def state(self) -> PackState:
        return self._state

    @property
    def book(self) -> Rulebook:
        """The core rules with the pack."""
        self._book = self._book or rulebook_with(core_rulebook(), (self.pack,))
        return self._book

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
        self._apply(f"Delete {self.book.name(ref)}", ref, PackState(self._with(ref, None), self._others(ref)))

    def edit(self, ref: Ref, form: Form, typing_at: Place = ()) -> None:
        """Stores the form's value if neither the form nor the pack has a problem with it, or else holds it.

        A run of typing at one place is one step to undo.
        """
        draft, pack, problems = form.value(), self.pack, [str(problem) for problem in form.problems()]
        if not problems:
            pack, problems = self._tried(ref, draft, form)
        unsaved = self._others(ref) | ({ref: UnsavedDraft(draft, problems)} if problems else {})
        state = PackState(self.pack if problems else pack, unsaved)
        self._apply(f"Edit {self.book.name(ref)}", ref, state, typing_at)

    def _hold(self, state: PackState) -> None:
        if state.pack != self.pack:
            self._book = None
        self._state = state

    def _write(self) -> None:
        if self.pack != self._stored:
            self._store(self.pack, self._stored)
            self._stored = self.pack

    def _tried(self, ref: Ref, draft: Draft, form: Form) -> tuple[Pack, list[str]]:
        try:
            entry = entry_from(kind_of(ref), draft)
        except ValidationError as error:
            return self.pack, [invalid_text(error, form)]
        if any(_lacks_choice(part) for part in draft.get("traits") or [draft]):
            return self.pack, [NO_CHOICE]
        pack = self._with(ref, entry)
        return pack, list(dict.fromkeys(fault_text(each, self.book, ref, form) for each in pack_faults(pack)))

    def _others(self, ref: Ref) -> dict[Ref, UnsavedDraft]:
        return {other: unsaved for other, unsaved in self.state.unsaved.items() if other != ref}

    def _with(self, ref: Ref, entry: Entry | None) -> Pack:
        table = _TABLES[kind_of(ref)]
        entries = {each.id: each for each in getattr(self.pack, table)} | {id_of(ref): entry}
        return self.pack.model_copy(update={table: tuple(filter(None, entries.values()))})

    def _apply(self, label: str, ref: Ref, state: PackState, typing_at: Place = ()) -> None:
        if state != self.state:
            self.change(label, state, topic=ref, run=(ref, typing_at) if typing_at else None)


def _lacks_choice(draft: Draft) -> bool:
    return "choice" not in draft and CHOICE in json.dumps([draft.get("requires"), draft.get("grants")])
