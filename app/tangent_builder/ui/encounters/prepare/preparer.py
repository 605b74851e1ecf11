"""The open encounter, and each way in which the GM changes who is in it."""

from collections.abc import Callable, Iterable, Iterator
from uuid import uuid4

from PySide6.QtCore import QObject, Signal

from tangent_builder.campaign.campaign import Campaign
from tangent_builder.character.npc import Npc
from tangent_builder.library.errors import LibraryError
from tangent_builder.library.prepared.party import Recruit, entrant_for, present_copy, recruits, up_to_date
from tangent_builder.library.prepared.store import ENCOUNTERS, NPCS
from tangent_builder.play.companions import companion_names
from tangent_builder.play.encounter.edits import add_entrants, change_entrant, character_entrant
from tangent_builder.play.encounter.fight import Fight
from tangent_builder.play.encounter.model import Encounter, Entrant
from tangent_builder.play.outcome import Refusal
from tangent_builder.rules.approvals import holder
from tangent_builder.text import either
from tangent_builder.ui.encounters.document import PreparedDocument
from tangent_builder.ui.kit.messages import complain, notify
from tangent_builder.ui.shell.window import Shell


class Preparer(QObject):
    """A new encounter is shown blank, and is in the library from its first change."""

    changed = Signal()

    def __init__(self, shell: Shell, campaign: Campaign, blank: Encounter) -> None:
        """It opens the encounter that has the id of `blank`. Raises LibraryError."""
        super().__init__()
        self._shell, self.campaign, self._blank = shell, campaign, blank
        self.recruits = recruits(shell.library, campaign.id)
        self.document = PreparedDocument(shell, ENCOUNTERS, campaign.id, blank.id)
        self.roster = PreparedDocument(shell, NPCS, campaign.id)
        self.fight = Fight(self.encounter, campaign)
        self.document.changed.connect(self._show)

    @property
    def encounter(self) -> Encounter:
        return self.document.state.get(self._blank.id, self._blank)

    @property
    def is_stored(self) -> bool:
        return bool(self.document.state)

    @property
    def foes(self) -> int:
        """The place of the side that NPCs usually join."""
        return int(self.fight.party == 0)

    @property
    def absent(self) -> list[Recruit]:
        """Those of the party who are not in it."""
        return [each for each in self.recruits if each.in_party and not self.has(each)]

    def has(self, recruit: Recruit) -> bool:
        def is_it(each: Entrant) -> bool:
            if not each.character or each.companion or holder(each.character) != recruit.holder:
                return False
            # Two files on the desk may have one id.
            return not (recruit.source == each.source == "desk") or each.character.title == recruit.name

        return any(is_it(each) for _, each in self.encounter.entrants())

    def put(self, step: str, encounter: Encounter, run: object = None) -> None:
        if self.encounter.fight and not encounter.fight:
            encounter = up_to_date(self._shell.library, self.recruits, encounter)
        if encounter != self.encounter:
            self.document.put(step, encounter, run)

    def edit(self, step: str, edit: Callable[[Encounter], Encounter], run: object = None) -> bool:
        """Whether it was done. If not, the GM is told why."""
        try:
            self.put(step, edit(self.encounter), run)
        except (Refusal, LibraryError) as objection:
            self.changed.emit()  # A control may show what was asked for.
            complain(self._shell, "The encounter was not changed.", objection)
            return False
        return True

    def follow(self) -> None:
        """Takes in what was changed elsewhere, but for its characters. Raises LibraryError."""
        self.recruits = recruits(self._shell.library, self.campaign.id)
        title = self.encounter.title
        if self.document.follow():
            notify(
                self._shell, f"{title} was {'changed' if self.is_stored else 'deleted'} in another window."
            )
        self._show()

    def update_characters(self) -> None:
        before, fight = self.encounter, self.fight
        after = up_to_date(self._shell.library, self.recruits, before)
        if names := [fight.name_of(old) for _, old in before.entrants() if old != after.entrant(old.key)]:
            self.put("Bring the characters up to date", after)
            notify(self._shell, f"Brought {either(names, 'and')} up to date")

    def add_npc(self, npc: Npc, side: int, count: int = 1) -> bool:
        """More of one that the side has join its squad."""
        step = f"Add {npc.title}"
        if squad := next((each for each in self.encounter.sides[side].fighters if each.npc == npc), None):
            return self.edit(step, lambda now: change_entrant(now, squad.key, count=squad.count + count))
        return self.edit(step, lambda now: add_entrants(now, side, [Entrant(npc=npc, count=count)]))

    def add_recruits(self, added: list[Recruit], side: int, *, companions: bool) -> None:
        def entrants() -> Iterator[Entrant]:
            for recruit in added:
                try:
                    yield (own := entrant_for(library, recruit))
                    for key in self.absent_companions(own) if companions else ():
                        yield entrant_for(library, recruit, key)
                except LibraryError as error:
                    problems.append(error)

        library, problems = self._shell.library, list[LibraryError]()
        step = f"Add {added[0].name}" if len(added) == 1 else "Add the party"
        self.edit(step, lambda now: add_entrants(now, side, entrants()))
        if problems:
            complain(self._shell, "Not everybody could be added.", *problems)

    def absent_companions(self, owner: Entrant) -> dict[str, str]:
        """The names of its companions and vehicles that can fight and are not in the encounter, by key."""
        if not owner.character or owner.companion:
            return {}
        evaluation = self.fight.evaluation_of(owner)
        here = {each.companion for each in self._with(owner)}
        able = {each.key for each in evaluation.companions if each.evaluation} - here
        return {key: name for key, name in companion_names(evaluation).items() if key in able}

    def add_companion(self, owner: Entrant, key: str, side: int) -> None:
        assert owner.character
        new = present_copy(self._shell.library, self.recruits, owner, key)
        if not new or new.character != owner.character:
            new = character_entrant(owner.character, source=owner.source, companion=key)
        self.edit("Add a companion", lambda now: add_entrants(now, side, [new]))

    def change_npc(self, key: str, step: str, npc: Npc, run: object = None) -> None:
        self.edit(step, lambda now: change_entrant(now, key, npc=npc, name=""), run and (key, run))

    def npc_of(self, key: str) -> Npc:
        """Under the name that it has here."""
        entrant = self.encounter.entrant(key)
        assert entrant.npc
        return entrant.npc.model_copy(update={"name": entrant.name or entrant.npc.name})

    def save_to_roster(self, key: str) -> None:
        """In place of the one that it was copied from, if the roster has that."""
        npc = self.npc_of(key)
        if npc.id not in self.roster.state:
            npc = npc.model_copy(update={"id": str(uuid4())})
            self.change_npc(key, f"Save {npc.title} to the roster", npc)
        self.roster.put(f"Save {npc.title} from an encounter", npc)
        notify(self._shell, f"Saved {npc.title} to the roster")

    def _with(self, owner: Entrant) -> Iterable[Entrant]:
        return (each for _, each in self.encounter.entrants() if each.character == owner.character)

    def _show(self) -> None:
        if self.fight.encounter is not self.encounter:
            self.fight = self.fight.at(self.encounter)
        self.changed.emit()
