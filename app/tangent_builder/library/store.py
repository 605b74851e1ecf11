"""The player's characters."""

import time
from contextlib import suppress
from dataclasses import replace
from datetime import UTC, datetime
from pathlib import Path
from typing import NamedTuple, Self
from uuid import uuid4

from sqlmodel import Session, col, func, select

from tangent_builder.campaign.campaign import Campaign, core_campaign
from tangent_builder.campaign.homebrew import carry, offering
from tangent_builder.character.merging import Clash, merged
from tangent_builder.character.model import Character
from tangent_builder.exchange.character_file import parse_character
from tangent_builder.exchange.files import replacing
from tangent_builder.home import data_home
from tangent_builder.rulebook.rulebook import PackError
from tangent_builder.rulebook.schema.pack import Pack
from tangent_builder.rules import Evaluation, evaluate

from .campaigns import Campaigns
from .database import Database
from .documents import campaign_in, readable
from .errors import LibraryError
from .packs import Packs
from .play import PlayStates
from .preferences import usual_campaign_id
from .rows import character_in, character_row, erase, membership, suffixed, with_free_name, write_row
from .tables import StoredCharacter
from .versions.revisions import Reason, Revisions, add_revision, is_revision, keep
from .versions.variants import Pair, Variants


class Summary(NamedTuple):
    id: str
    name: str
    player: str
    species: str | None
    origin: str | None
    faction: str | None
    occupation: str | None
    campaign: str | None
    updated: datetime
    """In UTC; `astimezone()` gives local time."""


class ChangedElsewhere(LibraryError):
    """Another window changed the same part of the character. `Library.settle` says whose version stays."""

    def __init__(self, theirs: Character) -> None:
        super().__init__(f"Another window has changed the same part of {theirs.title}.")
        self.theirs = theirs


class Library:
    """Every method raises LibraryError when it fails, and then has changed nothing."""

    def __init__(self, database: Database) -> None:
        self.database = database
        self.campaigns, self.packs = Campaigns(database), Packs(database)
        self.play = PlayStates(database)
        self.revisions = Revisions(database)
        self.variants = Variants(self)
        self.backups = database.backups
        # Each character as it was last loaded or saved here, to notice changes made elsewhere.
        self._seen: dict[str, bytes] = {}
        self._written: dict[str, tuple[float, bytes]] = {}
        """When and how each character was last edited here."""
        self._offered: dict[str, tuple[Campaign, list[Pack], Campaign]] = {}

    @classmethod
    def open(cls, folder: Path | None = None) -> Self:
        return cls(Database(folder or data_home()))

    def close(self) -> None:
        self.database.close()

    @property
    def passed_over(self) -> set[str]:
        """The names of the damaged things that the library has had to do without since it was opened."""
        return self.database.passed_over

    def export_everything(self, path: Path) -> None:
        """Raises FileProblem too."""
        with replacing(path) as draft:
            self.backups.export(draft)

    def summaries(self, trashed: bool = False) -> list[Summary]:
        """The newest first."""
        columns = StoredCharacter.metadata.tables["characters"].c
        query = select(*(columns[name] for name in Summary._fields)).where((columns.trashed != 0) == trashed)
        with self.database.reading() as session:
            rows = session.connection().execute(query.order_by(columns.updated.desc())).all()
        return [Summary._make((*texts, datetime.fromtimestamp(updated, UTC))) for *texts, updated in rows]

    def with_companions(self) -> set[str]:
        """The ids of those that may have a companion or a vehicle, found without parsing any."""
        query = select(StoredCharacter.id).where(func.instr(StoredCharacter.document, b'"companions"') > 0)
        with self.database.reading() as session:
            return set(session.exec(query))

    def look_at(self, character_id: str) -> Character:
        """For showing. Unlike `load`, it gives no later `save` leave to replace this version."""
        with self.database.reading() as session:
            return character_in(character_row(session, character_id))

    def matching(self, character: Character) -> list[tuple[Character, bool]]:
        """The stored ones that a file may be, and whether each is in the trash.

        That is the one with its id. For a file with none, it is those with its name, numbered or not.
        """
        name = col(StoredCharacter.name)
        by_name = (name == character.name) | name.startswith(f"{character.name} (", autoescape=True)
        query = select(StoredCharacter).where(StoredCharacter.id == character.id if character.id else by_name)
        with self.database.reading() as session:
            read = [(readable(parse_character, row.document), row.trashed) for row in session.exec(query)]
        return [(found, trashed) for found, trashed in read if found]

    def rules(self, campaign_id: str | None) -> Campaign:
        """That campaign, or the core game for None, with the player's own packs on offer."""
        return self._with_own_packs(self.campaigns.load(campaign_id) if campaign_id else core_campaign())

    def campaign_id_of(self, character: Character) -> str:
        """The campaign that a file is in, or "" for the core rules.

        That is the one that it names, or else that of the library's character with its id, or else the
        usual one.
        """
        if character.campaign:
            return self.campaigns.named(character.campaign) or ""
        query = select(StoredCharacter.id, StoredCharacter.campaign).filter_by(id=character.id)
        with self.database.reading() as session:
            stored = session.exec(query).first()
        campaign_id = (stored[1] or "") if stored else usual_campaign_id()
        return campaign_id if campaign_id in self.campaigns.names() else ""

    def campaign_for(self, character_id: str) -> Campaign:
        """The rules that the character is built against: if they are damaged, as it last saw them."""
        query = select(StoredCharacter.campaign, StoredCharacter.campaign_seen).filter_by(id=character_id)
        with self.database.reading() as session:
            campaign_id, seen = session.exec(query).first() or (None, None)
        if not campaign_id:
            return self.rules(None)
        campaign = self.campaigns.intact(campaign_id) or readable(campaign_in, seen)
        return self._with_own_packs(campaign or replace(core_campaign(), id=campaign_id))

    def evaluation(self, character_id: str, campaign: Campaign | None = None) -> Evaluation:
        """`campaign` is its own, where that has been read already."""
        campaign = campaign or self.campaign_for(character_id)
        # Homebrew of the player's own is reported only where the character carries it.
        return evaluate(carry(campaign)(self.look_at(character_id)), campaign)

    def load(self, character_id: str) -> Character:
        """For editing."""
        with self.database.reading() as session:
            row = character_row(session, character_id)
            character = character_in(row)
            self._seen[row.id] = row.document
        return character

    def assign(self, character_id: str, campaign_id: str | None) -> None:
        """Also notes that the player has seen the campaign as it is now. A variant goes with it."""
        pair = self.variants.pair_of(character_id)
        with self.database.writing() as session:
            row, joined = character_row(session, character_id), membership(session, campaign_id)
            _bring_along(session, pair, campaign_id)
            # The copy that it has is all that stands in for a damaged campaign.
            if row.campaign != joined["campaign"] or joined["campaign_seen"]:
                row.sqlmodel_update(joined)

    def campaign_last_seen(self, character_id: str) -> Campaign | None:
        """The character's campaign as it was when last assigned, or None if it is the same now."""
        with self.database.reading() as session:
            row = character_row(session, character_id)
            now = membership(session, row.campaign)["campaign_seen"]
            if row.campaign_seen == now or (row.campaign and not now):
                return None
            return readable(campaign_in, row.campaign_seen)

    def gather(self, campaign: Campaign) -> None:
        """The characters whose files named this campaign before it was here now join it."""
        names_one = func.instr(StoredCharacter.document, b'"campaign"') > 0
        with self.database.writing() as session:
            for row in session.exec(select(StoredCharacter).filter_by(campaign=None).where(names_one)).all():
                character = readable(parse_character, row.document)
                if character and character.campaign and campaign.is_named_by(character.campaign):
                    kept = {
                        "updated": row.updated,
                        "trashed": row.trashed,
                        **membership(session, campaign.id),
                    }
                    write_row(session, character.without_campaign(), row).sqlmodel_update(kept)

    def add(self, character: Character, campaign_id: str | None = None) -> Character:
        """Never overwrites: an id that is taken is replaced, and a name that is taken gets a number."""
        with self.database.writing() as session:
            if not character.id or session.get(StoredCharacter, character.id) is not None:
                character = character.model_copy(update={"id": str(uuid4())})
            character = with_free_name(session, character)
            document = write_row(session, character, campaign=campaign_id).document
        self._seen[str(character.id)] = document
        return character

    def save(self, character: Character, campaign_id: str | None = None) -> Character:
        """On disk when it returns. The result also has any edits that were saved elsewhere meanwhile.

        Raises ChangedElsewhere if those clash. `campaign_id` counts only for a character that is new here.
        """
        if not character.id:
            return self.add(character, campaign_id)
        character_id = character.id
        with self.database.writing() as session:
            row = session.get(StoredCharacter, character_id)
            if row and row.document != self._seen.get(row.id):
                self.revisions.end_run(row.id)
                character = self._joined(character, row)
            run = self.revisions.before_save(session, row, character)
            document = write_row(session, character, row, campaign=campaign_id).document
        self._seen[character_id], self._written[character_id] = document, (time.time(), document)
        self.revisions.carry_on(character_id, run)
        return character

    def rescue_edits(self) -> list[str]:
        """Keeps in History the edits made here that the file now lacks, and gives the names."""
        names: list[str] = []
        if not self._written:
            return names
        with self.database.writing() as session:
            for character_id, (saved, document) in self._written.items():
                row, mine = session.get(StoredCharacter, character_id), readable(parse_character, document)
                if row and mine and row.document != document and not is_revision(session, character_id, mine):
                    add_revision(session, character_id, saved, Reason.REPLACED, document)
                    names.append(mine.title)
        self._written.clear()
        return names

    def changed_elsewhere(self, character_id: str) -> Character | None:
        """Loads the character again, if it is no longer as it was last loaded or saved here."""
        with self.database.reading() as session:
            row = session.get(StoredCharacter, character_id)
            if row is None or row.document == self._seen.get(character_id):
                return None
        self.revisions.end_run(character_id)
        return self.load(character_id)

    def settle(self, mine: Character, *, keep_mine: bool) -> Character:
        """Ends a clash with another window. The version that does not stay is in History."""
        character_id = str(mine.id)
        with self.database.writing() as session:
            row = character_row(session, character_id)
            theirs = character_in(row)
            keep(session, row if keep_mine else write_row(session, mine, row), Reason.CLASH)
            document = write_row(session, mine if keep_mine else theirs, row).document
        self._seen[character_id] = document
        self.revisions.end_run(character_id)
        return mine if keep_mine else theirs

    def update(self, character: Character, campaign_id: str | None = None) -> Character:
        """In place of the one with its id, which goes to History. With no campaign, it keeps its own."""
        pair = self.variants.pair_of(str(character.id))
        with self.database.writing() as session:
            row = character_row(session, str(character.id))
            if campaign_id and campaign_id != row.campaign:
                row.sqlmodel_update(membership(session, campaign_id))
                _bring_along(session, pair, campaign_id)
            character, _ = self._supersede(session, row, character, Reason.IMPORT)
        return character

    def revert(self, character_id: str, number: int) -> int | None:
        """Goes back to a revision. Gives the number of the one that now holds the version it replaced."""
        character = self.revisions.load(character_id, number)
        with self.database.writing() as session:
            return self._supersede(session, character_row(session, character_id), character, Reason.RESTORE)[
                1
            ]

    def duplicate(self, character_id: str, revision: int | None = None) -> Character:
        """As it is now, or as it was. The copy has no history or play state."""
        character = self.revisions.load(character_id, revision)
        with self.database.reading() as session:
            campaign_id = character_row(session, character_id).campaign
        copy = character.model_copy(update={"id": None, "name": suffixed(character.title, "copy")})
        return self.add(copy, campaign_id)

    def trash(self, character_id: str) -> None:
        with self.database.writing() as session:
            character_row(session, character_id).trashed = True

    def restore(self, character_id: str) -> None:
        """Gives the name a number if another character has taken it since."""
        with self.database.writing() as session:
            row = character_row(session, character_id)
            character = readable(parse_character, row.document)
            if character and row.trashed and (named := with_free_name(session, character)) != character:
                write_row(session, named, row)
            row.trashed = False

    def purge(self, character_id: str) -> None:
        """Deletes a character that is in the trash, for good."""
        with self.database.writing() as session:
            row = character_row(session, character_id)
            if not row.trashed:
                raise LibraryError(f'"{row.name}" is not in the trash, so it was not deleted.')
            erase(session, row)

    def _joined(self, mine: Character, row: StoredCharacter) -> Character:
        theirs, base = (readable(parse_character, each) for each in (row.document, self._seen.get(row.id)))
        try:
            return merged(base or Character(), mine, theirs) if theirs else mine
        except Clash:
            raise ChangedElsewhere(character_in(row)) from None

    def _supersede(
        self, session: Session, row: StoredCharacter, character: Character, reason: Reason
    ) -> tuple[Character, int | None]:
        """The character as it was stored, and the number of the revision that holds what it replaced."""
        replaced = keep(session, row, reason)
        if character.name != row.name or row.trashed:
            character = with_free_name(session, character)
        write_row(session, character, row)
        self.revisions.end_run(row.id)
        return character, replaced

    def _with_own_packs(self, campaign: Campaign) -> Campaign:
        campaign_id, packs = campaign.id, self.packs.oldest_first()
        if self._offered.get(campaign_id, ())[:2] != (campaign, packs):
            offered = campaign
            for pack in packs:
                # A pack that is sound alone can clash with the campaign's, and the campaign decides.
                with suppress(PackError):
                    offered = offering(offered, [pack])
            self._offered[campaign_id] = (campaign, packs, offered)
        return self._offered[campaign_id][2]


def _bring_along(session: Session, pair: Pair | None, campaign_id: str | None) -> None:
    """A variant is compared with its original, and may take its place, so they share a campaign."""
    joined = membership(session, campaign_id)
    for row in (character_row(session, each) for each in pair or ()):
        if row.campaign != joined["campaign"]:
            row.sqlmodel_update(joined)
