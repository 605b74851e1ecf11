"""The player's side of the reply file."""

from pathlib import Path
from typing import NamedTuple

from sqlmodel import Session

from tangent_builder.campaign.campaign import BY_NAME, Campaign, holder_id
from tangent_builder.character.model import Character
from tangent_builder.exchange.files import FileProblem
from tangent_builder.exchange.reply_file import Reply
from tangent_builder.play.given_awards import Delivery
from tangent_builder.play.outcome import Refusal
from tangent_builder.reports.changes import campaign_changes
from tangent_builder.rules import evaluate
from tangent_builder.rules.review.acceptance import ReviewStatus, status_of
from tangent_builder.rules.review.gm_words import gm_words

from .campaigns import write_campaign
from .documents import campaign_in, parsed
from .handouts import answered, is_same, is_superseded, part_for
from .play_format import dump_state, parse_state
from .rows import character_in, membership, write_row
from .store import Library
from .tables import StoredCampaign, StoredCharacter, StoredPlayState
from .versions.revisions import Reason, keep

_UNCHANGED = "Nothing was changed."
_OUTCOMES = {
    ReviewStatus.ACCEPTED: "The GM has accepted {}.",
    ReviewStatus.SENT_BACK: "The GM has sent {} back.",
}


class TakenReply(NamedTuple):
    character: Character
    headline: str
    news: dict[str, list[str]]
    changed: bool


def take_reply(library: Library, reply: Reply, path: Path) -> TakenReply:
    """All or nothing. The character as it was is in History. Raises FileProblem or LibraryError."""
    with library.database.writing() as session:
        row = _addressee(session, reply, path)
        stored = session.get(StoredCampaign, reply.campaign.id)
        known = parsed(campaign_in, stored.document, stored.name) if stored else None
        if known and is_superseded(known, reply):
            raise FileProblem(
                path, f"is older than the last reply to {reply.name} that you imported. {_UNCHANGED}"
            )
        campaign, before = write_campaign(session, answered(known, reply)), character_in(row)
        joins = row.campaign != campaign.id
        play = session.get(StoredPlayState, row.id)
        try:
            state = parse_state(play.text if play else None, evaluate(before, campaign))
            games = (each.game for each in reply.campaign.awards)
            delivery = Delivery(before.without_campaign(), state, campaign, games)
        except FileProblem as problem:
            raise FileProblem(path, f"{problem} Open {before.title} in Play first. {_UNCHANGED}") from None
        except Refusal as refusal:
            raise FileProblem(path, f"{refusal} {_UNCHANGED}") from None
        if delivery.state != state:
            session.merge(StoredPlayState(character=row.id, text=dump_state(delivery.state)))
        if (after := delivery.record) != before:
            keep(session, row, Reason.IMPORT)
            write_row(session, after, row)
            library.revisions.end_run(row.id)
        # The builder has yet to say what new rules do to the character, but not what the GM has said.
        rules = _rule_changes(known, campaign)
        if joins or not rules:
            row.sqlmodel_update(membership(session, campaign.id))
    if not (joins or delivery.lines or not known or not is_same(known, campaign)):
        return TakenReply(after, f"You already have all that this reply to {after.title} holds.", {}, False)
    now = evaluate(after, campaign)
    news = {
        "What the GM said": [" ".join(each.with_decision.splitlines()) for each in gm_words(now)],
        "Awards": delivery.lines,
        "The campaign": [f"{after.title} has joined {campaign.name or 'it'}."] * joins + rules,
    }
    outcome = _OUTCOMES.get(status_of(before, campaign), "Imported the GM's reply to {}.")
    return TakenReply(after, f"{outcome.format(after.title)} Verdict: {now.verdict.label}.", news, True)


def _addressee(session: Session, reply: Reply, path: Path) -> StoredCharacter:
    name, row = reply.name or "a character", session.get(StoredCharacter, reply.character)
    if row is None:
        has_no_id = reply.character == holder_id(BY_NAME + reply.name.strip())
        way_out = " The GM's copy has no id: export yours, and hand that in." * has_no_id
        raise FileProblem(
            path, f"is the GM's reply to {name}, who is not in your library. {_UNCHANGED}{way_out}"
        )
    if row.trashed:
        raise FileProblem(path, f"is the GM's reply to {name}, who is in the trash. Restore that first.")
    if row.campaign not in (None, reply.campaign.id) and (other := session.get(StoredCampaign, row.campaign)):
        raise FileProblem(
            path,
            f'is from the campaign "{reply.campaign.name}", and {name} is in another, "{other.name}". '
            f"{_UNCHANGED} To move it, choose the core rules on its Concept step and import again.",
        )
    return row


def _rule_changes(known: Campaign | None, campaign: Campaign) -> list[str]:
    changes = campaign_changes(part_for(known, ""), part_for(campaign, "")) if known else {}
    return [f"{heading}: {line}" for heading, lines in changes.items() for line in lines]
