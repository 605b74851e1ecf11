"""Finding, reading and writing a character's row."""

import time
from contextlib import suppress
from itertools import count
from typing import Any

from sqlalchemy import delete
from sqlmodel import Session, col, select

from tangent_builder.campaign.campaign import Campaign, core_campaign
from tangent_builder.character.advancement import builds
from tangent_builder.character.model import BACKGROUNDS, MAX_LINE, Character
from tangent_builder.exchange.character_file import dump_character, parse_character
from tangent_builder.exchange.files import FileProblem
from tangent_builder.play.belongings import following_items
from tangent_builder.play.maximums import following_maximums
from tangent_builder.rules import evaluate

from .documents import campaign_in, checked, parsed, readable
from .errors import missing
from .play_format import dump_state, lacks_maximums, parse_state
from .tables import StoredCampaign, StoredCharacter, StoredPlayState, StoredPortrait, StoredRevision


def character_row(session: Session, character_id: str) -> StoredCharacter:
    row = session.get(StoredCharacter, character_id)
    if row is None:
        raise missing("character", character_id)
    return row


def character_in(row: StoredCharacter) -> Character:
    return parsed(parse_character, row.document, row.name or row.id)


def write_row(
    session: Session, character: Character, row: StoredCharacter | None = None, *, campaign: str | None = None
) -> StoredCharacter:
    """Writing also takes a character out of the trash: someone is still working on it."""
    document = checked(dump_character, parse_character, character, "character", character.title)
    columns = {key: getattr(character, key) for key in ("id", "name", "player", *BACKGROUNDS)}
    columns |= {"updated": time.time(), "trashed": False, "document": document}
    if row and (play := session.get(StoredPlayState, row.id)):
        _follow_edit(session, play, row, character)
    row = row.sqlmodel_update(columns) if row else StoredCharacter(**columns, **membership(session, campaign))
    session.add(row)
    return row


def _follow_edit(session: Session, play: StoredPlayState, row: StoredCharacter, character: Character) -> None:
    """Ammunition, AP and uses stay with their items. A state that cannot be read is left as it is."""
    if not (old := readable(parse_character, row.document)):
        return
    same_items = _belongings(old) == _belongings(character)
    is_old_state = lacks_maximums(play.text)
    if same_items and not is_old_state:
        return
    campaign = _campaign_of(session, row)
    before = evaluate(old, campaign)
    with suppress(FileProblem):
        state = parse_state(play.text, before)
        # This is the last chance to note the maximums that an older state's losses came off (P8).
        noted = following_maximums(state, before.profile)
        if is_old_state and noted != following_maximums(state, evaluate(character, campaign).profile):
            state = noted
        elif same_items:
            return
        play.text = dump_state(following_items(state, before, builds(character, len(character.awards))[-1]))


def _campaign_of(session: Session, row: StoredCharacter) -> Campaign:
    """If it is damaged, as the character last saw it."""
    if not (stored := row.campaign and session.get(StoredCampaign, row.campaign)):
        return core_campaign()
    return (
        readable(campaign_in, stored.document) or readable(campaign_in, row.campaign_seen) or core_campaign()
    )


def _belongings(record: Character) -> object:
    return record.items, record.awards, [each.build.items for each in record.companions if each.build]


def membership(session: Session, campaign_id: str | None) -> dict[str, Any]:
    """The columns that put a character in a campaign: in none, if another window has deleted it."""
    row = session.get(StoredCampaign, campaign_id) if campaign_id else None
    intact = row.document if row and readable(campaign_in, row.document) else None
    return {"campaign": row and row.id, "campaign_seen": intact}


def erase(session: Session, row: StoredCharacter) -> None:
    """With all that is kept about it."""
    for table in (StoredPlayState, StoredRevision, StoredPortrait):
        session.connection().execute(delete(table).filter_by(character=row.id))
    session.delete(row)


def with_free_name(session: Session, character: Character) -> Character:
    """Numbered if another character has its name."""
    if not _is_taken(session, character.name, character):
        return character
    numbered = (suffixed(character.name, str(number)) for number in count(2))
    name = next(name for name in numbered if not _is_taken(session, name, character))
    return character.model_copy(update={"name": name})


def suffixed(name: str, remark: str) -> str:
    suffix = f" ({remark})"
    return name[: MAX_LINE - len(suffix)] + suffix


def _is_taken(session: Session, name: str, asker: Character) -> bool:
    """A blank name never is: a new character should start with an empty name field."""
    others = select(StoredCharacter.id).where(StoredCharacter.id != asker.id, ~col(StoredCharacter.trashed))
    return bool(name.strip()) and session.exec(others.where(StoredCharacter.name == name)).first() is not None
