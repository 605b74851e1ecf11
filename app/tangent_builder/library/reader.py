"""Listing and judging what the library holds.

The window starts on this, without sqlmodel, which is slow to import. So these few queries are plain SQL.
Each casts its columns: SQLite enforces no types, and one bad cell must not fail a list.
"""

from contextlib import suppress
from dataclasses import replace
from datetime import UTC, datetime
from functools import lru_cache
from typing import Any, NamedTuple, Protocol

from ..exchange.campaign_file import parse_campaign
from ..exchange.character_file import parse_character
from ..exchange.pack_file import parse_pack
from ..rules.campaign import Campaign, Decision, core_campaign
from ..rules.character import Character
from ..rules.evaluation import Evaluation, evaluate
from ..rules.homebrew import carry, offering
from ..rules.rulebook import PackError
from ..rules.schema.pack import Pack
from .connections import seconds
from .documents import parsed, readable
from .errors import missing

# Reading a campaign builds its rulebook, and every card on the library screen asks for one.
campaign_in = lru_cache(maxsize=32)(parse_campaign)
pack_in = lru_cache(maxsize=64)(parse_pack)
_NAMED = "CAST(name AS TEXT), CAST(document AS BLOB)"


class Source(Protocol):
    passed_over: set[str]

    def rows(self, query: str, *values: object) -> list[Any]: ...

    def close(self) -> None: ...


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


class CampaignReader:
    def __init__(self, source: Source) -> None:
        self._source = source
        # Each campaign's decisions as last read here, to tell one made here from a stale copy.
        self._seen: dict[str, tuple[Decision, ...]] = {}

    def names(self) -> dict[str, str]:
        """By id, in order of name. It reads no campaign, so a damaged one is listed too."""
        rows = self._source.rows("SELECT id, CAST(name AS TEXT) FROM campaigns")
        return dict(sorted(rows, key=lambda row: row[1].casefold()))

    def all(self) -> list[Campaign]:
        """Without any that is damaged."""
        return [campaign for campaign in map(self.intact, self.names()) if campaign]

    def intact(self, campaign_id: str) -> Campaign | None:
        """None if it is damaged, or gone."""
        for name, document in self._find(campaign_id):
            if campaign := read_campaign(document):
                return self._noted(campaign)
            self._source.passed_over.add(f"The campaign {name}")
        return None

    def load(self, campaign_id: str) -> Campaign:
        for name, document in self._find(campaign_id):
            return self._noted(parsed(campaign_in, document, name))
        raise missing("campaign", campaign_id)

    def _find(self, campaign_id: str) -> list[tuple[str, bytes]]:
        return self._source.rows(f"SELECT {_NAMED} FROM campaigns WHERE id = ?", campaign_id)

    def _noted(self, campaign: Campaign) -> Campaign:
        self._seen[campaign.id] = campaign.decisions
        return campaign


class PackReader:
    def __init__(self, source: Source) -> None:
        self._source = source

    def all(self) -> list[Pack]:
        """In order of name, without any that is damaged."""
        rows = self._source.rows(f"SELECT {_NAMED} FROM packs ORDER BY id")
        rows.sort(key=lambda row: row[0].casefold())
        read = [(name, readable(pack_in, document)) for name, document in rows]
        self._source.passed_over.update(f"The pack {name}" for name, pack in read if pack is None)
        return [pack for _, pack in read if pack is not None]


class Reader:
    """Every method raises LibraryError when it fails."""

    def __init__(self, source: Source) -> None:
        self._source = source
        self.campaigns, self.packs = CampaignReader(source), PackReader(source)
        self._offered: dict[str, tuple[Campaign, list[Pack], Campaign]] = {}

    @property
    def passed_over(self) -> set[str]:
        """The names of the damaged things that the library has had to do without since it was opened."""
        return self._source.passed_over

    def close(self) -> None:
        self._source.close()

    def summaries(self, trashed: bool = False) -> list[Summary]:
        """The newest first."""
        words = ", ".join(f"CAST({column} AS TEXT)" for column in Summary._fields[:-1])
        query = f"SELECT {words}, updated FROM characters WHERE (trashed IS NOT 0) = ? ORDER BY updated DESC"
        return [
            Summary._make((*texts, datetime.fromtimestamp(seconds(updated), UTC)))
            for *texts, updated in self._source.rows(query, trashed)
        ]

    def look_at(self, character_id: str) -> Character:
        """For showing. Unlike `Library.load`, it gives no later `save` leave to replace this version."""
        for name, document in self._source.rows(
            f"SELECT {_NAMED} FROM characters WHERE id = ?", character_id
        ):
            return parsed(parse_character, document, name or character_id)
        raise missing("character", character_id)

    def rules(self, campaign_id: str | None) -> Campaign:
        """That campaign, or the core game for None, with the player's own packs on offer."""
        return self._with_own_packs(self.campaigns.load(campaign_id) if campaign_id else core_campaign())

    def campaign_for(self, character_id: str) -> Campaign:
        """The rules that the character is built against: if they are damaged, as it last saw them."""
        query = "SELECT campaign, CAST(campaign_seen AS BLOB) FROM characters WHERE id = ? AND campaign <> ''"
        for campaign_id, seen in self._source.rows(query, character_id):
            campaign = self.campaigns.intact(campaign_id) or read_campaign(seen)
            return self._with_own_packs(campaign or replace(core_campaign(), id=campaign_id))
        return self.rules(None)

    def evaluation(self, character_id: str) -> Evaluation:
        campaign = self.campaign_for(character_id)
        # Homebrew of the player's own is reported only where the character carries it.
        return evaluate(carry(campaign)(self.look_at(character_id)), campaign)

    def _with_own_packs(self, campaign: Campaign) -> Campaign:
        campaign_id, packs = campaign.id, self.packs.all()
        if self._offered.get(campaign_id, ())[:2] != (campaign, packs):
            offered = campaign
            for pack in packs:
                # A pack that is sound alone can clash with the campaign's, and the campaign decides.
                with suppress(PackError):
                    offered = offering(offered, [pack])
            self._offered[campaign_id] = (campaign, packs, offered)
        return self._offered[campaign_id][2]


def read_campaign(document: bytes | None) -> Campaign | None:
    """None if it is damaged."""
    return readable(campaign_in, document) if document else None
