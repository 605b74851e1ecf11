"""The characters that can be put in a campaign's encounters, and keeping their copies up to date."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Literal, NamedTuple

from tangent_builder.campaign.homebrew import carry
from tangent_builder.character.model import Character
from tangent_builder.exchange.files import FileProblem
from tangent_builder.library.errors import LibraryError
from tangent_builder.library.gm.desk import DeskNotes
from tangent_builder.library.gm.submissions import Submissions
from tangent_builder.library.play_format import parse_state
from tangent_builder.library.store import Library
from tangent_builder.library.versions.variants import original_of
from tangent_builder.play.encounter.edits import change_entrant, character_entrant
from tangent_builder.play.encounter.model import Encounter, Entrant
from tangent_builder.play.state import FRESH, PlayState
from tangent_builder.rules import evaluate
from tangent_builder.rules.approvals import holder


class Recruit(NamedTuple):
    source: Literal["library", "desk"]
    holder: str
    """As `holder` gives it for the character."""
    name: str
    player: str
    in_party: bool
    submitted: Character | None = None
    """One from the library is read only when it is wanted."""


def recruits(library: Library, campaign_id: str) -> list[Recruit]:
    """The party is those who have a seat at the desk, and the library's characters of that campaign."""
    desk, submissions = DeskNotes(library.database), Submissions(library.database)
    kept_under = campaign_id or desk.draft_id()
    notes, found = desk.load(kept_under), []
    for key in submissions.holders(kept_under):
        with suppress(LibraryError):  # The desk says which cannot be read.
            sent = next(submissions.newest_first(kept_under, key)).character
            seated = key in notes.party and sent.id not in notes.guests
            found.append(Recruit("desk", holder(sent), sent.title, sent.player, seated, sent))
    seats, summaries = {each.holder for each in found if each.in_party}, library.summaries()
    live = {each.id for each in summaries}
    for each in summaries:
        if (each.campaign or "") == campaign_id or each.id in notes.guests:
            name = each.name.strip() or Character().title
            is_double = each.id in seats or original_of(each.id) in live
            found.append(Recruit("library", each.id, name, each.player, not is_double))
    return sorted(found, key=lambda each: (not each.in_party, each.name.casefold()))


def entrant_for(library: Library, recruit: Recruit, companion: str = "") -> Entrant:
    """The character as it is now, or that companion of it. One from the library has its wounds."""
    character, state = (recruit.submitted, FRESH) if recruit.submitted else _in_play(library, recruit.holder)
    return character_entrant(character, state, source=recruit.source, companion=companion)


def present_copy(library: Library, offered: list[Recruit], copy: Entrant, companion: str) -> Entrant | None:
    """Afresh, from where an entrant's character came. None if it is no longer there, or cannot be read."""
    for recruit in _origins(offered, copy):
        with suppress(LibraryError):
            return entrant_for(library, recruit, companion)
    return None


def up_to_date(library: Library, offered: list[Recruit], encounter: Encounter) -> Encounter:
    """Nobody changes once the fight has begun."""
    for _, old in () if encounter.fight else encounter.entrants():
        new = present_copy(library, offered, old, old.companion)
        if new and (new.character, new.state) != (old.character, old.state):
            encounter = change_entrant(encounter, old.key, character=new.character, state=new.state)
    return encounter


def _origins(offered: list[Recruit], copy: Entrant) -> Iterator[Recruit]:
    if not (character := copy.character):
        return
    if copy.source == "library" and character.id:  # It may have left the campaign since.
        yield Recruit("library", character.id, character.title, character.player, False)
    elif copy.source == "desk":
        # Two files on a desk may have one id.
        alike = (each for each in offered if each.submitted and each.holder == holder(character))
        yield from sorted(
            alike, key=lambda each: (each.name != character.title, each.player != character.player)
        )


def _in_play(library: Library, character_id: str) -> tuple[Character, PlayState]:
    campaign = library.campaign_for(character_id)
    character = carry(campaign)(library.look_at(character_id))
    if text := library.play.look_at(character_id):
        with suppress(FileProblem):  # Play says what is wrong with it.
            return character, parse_state(text, evaluate(character, campaign))
    return character, FRESH
