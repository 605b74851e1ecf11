"""The GM's side of the reply file: what goes into one, who has one waiting, and writing them."""

import os
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from itertools import chain, count
from pathlib import Path

from tangent_builder.campaign.campaign import Campaign, holder_id
from tangent_builder.campaign.editions import Edition, now_after
from tangent_builder.campaign.reviews import Remark
from tangent_builder.character.model import Character
from tangent_builder.exchange.campaign_file import dump_campaign
from tangent_builder.exchange.files import FileProblem, check_size, safe_stem, write_bytes
from tangent_builder.exchange.reply_file import SUFFIX, Reply, dump_reply, read_reply
from tangent_builder.library.handouts import part_for
from tangent_builder.rules.approvals import digest, holder

from .desk import Notes, comments_for


def reply_to(character: Character, campaign: Campaign, notes: Notes) -> Reply:
    written = now_after(campaign.edition.revised)
    return Reply(holder_id(holder(character)), character.title, written, _part(character, campaign, notes))


def with_news(characters: Iterable[Character], campaign: Campaign, notes: Notes) -> set[str]:
    """The holders whose part of the campaign, or whose rules, have changed since their last reply.

    One that has had no reply has news once the GM has said or given anything to it.
    """
    rules, found = _rules_digest(campaign), set()
    spoken_to = {holder_id(each.character) for each in campaign.said} | notes.replies.keys()
    for character in characters:
        who = holder_id(holder(character))
        if (who in spoken_to or comments_for(notes, holder(character))) and notes.replies.get(who) != _digest(
            rules, _part(character, campaign, notes)
        ):
            found.add(holder(character))
    return found


def write_reply(character: Character, campaign: Campaign, notes: Notes, folder: Path) -> Path:
    """Replaces no file but an earlier reply to that character. Save the notes after. Raises FileProblem."""
    reply = reply_to(character, campaign, notes)
    stem = safe_stem(reply.name)
    names = chain([stem], (f"{stem} ({number})" for number in count(2)))
    path = next(path for name in names if _is_free(path := folder / f"{name}{SUFFIX}", reply))
    check_size(data := dump_reply(reply), path)
    write_bytes(path, data)
    notes.replies[reply.character] = _digest(_rules_digest(campaign), reply.campaign)
    return path


def _is_free(path: Path, reply: Reply) -> bool:
    if not os.path.lexists(path):
        return True
    with suppress(FileProblem):
        if path.is_file():
            old = read_reply(path)
            return (old.character, old.campaign.id) == (reply.character, reply.campaign.id)
    return False


def _part(character: Character, campaign: Campaign, notes: Notes) -> Campaign:
    """A comment on a finding that is still open goes as a remark, under the finding's seal."""
    part = part_for(campaign, who := holder_id(holder(character)))
    waiting = (Remark(line=seal, comment=text) for seal, text in comments_for(notes, holder(character)))
    review = part.review_of(who)
    return part.reviewing(review.model_copy(update={"remarks": (*review.remarks, *waiting)}))


def _rules_digest(campaign: Campaign) -> str:
    rules = replace(campaign, decisions=(), reviews=(), awards=(), edition=Edition())
    return digest(dump_campaign(rules).decode())


def _digest(rules: str, part: Campaign) -> str:
    return digest([rules, sorted(map(digest, part.said))])
