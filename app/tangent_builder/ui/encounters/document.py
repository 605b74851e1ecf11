"""A campaign's roster, or one encounter, while it is being edited."""

from collections.abc import Mapping

from tangent_builder.library.prepared.store import P, Prepared, PreparedKind
from tangent_builder.text import either, quoted
from tangent_builder.ui.kit.document import Document
from tangent_builder.ui.kit.messages import complain
from tangent_builder.ui.shell.window import Shell


class PreparedDocument(Document[Mapping[str, P]]):
    """Its state has each by its id, so that making and deleting one are steps like any other.

    The topic of a step is the id.
    """

    def __init__(self, shell: Shell, kind: PreparedKind[P], campaign_id: str, only: str = "") -> None:
        """It holds all that the campaign has, or `only` the one with that id. Raises LibraryError."""
        super().__init__(shell.undo_history(kind.noun, only or campaign_id))
        self._shell, self._campaign_id, self._only = shell, campaign_id, only
        self._store: Prepared[P] = Prepared(shell.library.database, kind)
        self._held: Mapping[str, P] = self._read()
        self._stored: Mapping[str, P] = self._held
        self._attach()

    @property
    def state(self) -> Mapping[str, P]:
        return self._held

    def put(self, label: str, value: P, run: object = None) -> None:
        if value != self._held.get(value.id):
            self.change(label, {**self._held, value.id: value}, topic=value.id, run=run and (value.id, run))

    def remove(self, label: str, key: str) -> None:
        self.change(label, {other: each for other, each in self._held.items() if other != key}, topic=key)

    def follow(self) -> bool:
        """Takes in what was changed elsewhere, and says whether anything was. Raises LibraryError."""
        if self.unsaved or (found := self._read()) == self._held:
            return False
        self._held = self._stored = found
        self._catch_up(as_step=True)
        return True

    def _read(self) -> Mapping[str, P]:
        if not self._only:
            return self._store.all(self._campaign_id)
        found = self._store.load(self._only)
        return {self._only: found} if found else {}

    def _hold(self, state: Mapping[str, P]) -> None:
        self._held = state

    def _write(self) -> None:
        before: Mapping[str, P] = self._stored
        now: Mapping[str, P] = self._held
        changes = {key: now.get(key) for key in (*before, *now) if before.get(key) is not now.get(key)}
        copies, self._stored = self._store.save(changes, self._campaign_id), now
        if copies:
            complain(
                self._shell,
                f"Another window had changed this {self._store.kind.noun} too.",
                f"Your version is in use. The other is kept as {either(quoted(copies), 'and')}.",
            )
