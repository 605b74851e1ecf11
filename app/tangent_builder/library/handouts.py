"""A campaign as it goes from the GM's library to the players', whole or as one character's part.

What the GM makes has the character's name on it, and what is sent out has none. So a library can tell
what was made in it from what it was sent.
"""

from collections.abc import Iterable
from dataclasses import replace
from typing import TypeVar, cast

from tangent_builder.campaign.campaign import Campaign, Decision, holder_id
from tangent_builder.campaign.editions import Received
from tangent_builder.campaign.reviews import GivenAward, Review
from tangent_builder.exchange.reply_file import Reply

Said = TypeVar("Said", bound=Decision | Review | GivenAward)


def handout(campaign: Campaign) -> Campaign:
    """Its decisions still bind, but say nothing of whom or what they are about."""
    reviews = (_unnamed(each.bare()) for each in campaign.reviews)
    return replace(
        campaign,
        decisions=tuple(_unnamed(each.model_copy(update={"comment": ""})) for each in campaign.decisions),
        reviews=tuple(each for each in reviews if not each.is_empty),
        awards=tuple(_unnamed(each.bare()) for each in campaign.awards),
        edition=campaign.edition.handed_out(),
    )


def part_for(campaign: Campaign, who: str) -> Campaign:
    """The rules, and all that the GM has said and given to that one character."""
    review = campaign.review_of(who)
    return replace(
        campaign,
        decisions=tuple(map(_unnamed, campaign.decisions_for(who).values())),
        reviews=() if review.is_empty else (_unnamed(review),),
        awards=tuple(map(_unnamed, campaign.awards_for(who))),
        edition=campaign.edition.handed_out(),
    )


def is_own(known: Campaign, copy: Campaign) -> bool:
    """Whether the copy was sent out from this library, which has all that it holds."""
    return copy.edition.editor == known.edition.own != "" and copy.edition.revised <= known.edition.revised


def is_outdated(known: Campaign, copy: Campaign) -> bool:
    """A file that was written by hand has no date, and never is."""
    newest = known.edition.revised if is_own(known, copy) else _received(known).rules
    return 0 < copy.edition.revised < newest


def is_superseded(known: Campaign, reply: Reply) -> bool:
    return reply.written < _received(known).replies.get(reply.character, 0)


def arrived(copy: Campaign) -> Campaign:
    """As a library keeps a campaign that is new to it."""
    received = Received(rules=copy.edition.revised, handout=copy.edition.revised)
    return replace(copy, edition=copy.edition.handed_out().model_copy(update={"received": received}))


def updated(known: Campaign, copy: Campaign) -> Campaign:
    """The copy, but for what was made on this machine, and with the words of replies that still apply."""
    new = _with_words(replace(copy, id=known.id), known)
    for decision in filter(_is_made_here, known.decisions):
        new = new.deciding(decision)
    for review in filter(_is_made_here, known.reviews):
        new = new.reviewing(review)
    given = {_key(each): each for each in (*new.awards, *filter(_is_made_here, known.awards))}
    if not (revised := copy.edition.revised):
        return replace(new, awards=tuple(given.values()), edition=known.edition)
    return _noting(replace(new, awards=tuple(given.values())), known, rules=revised, handout=revised)


def answered(known: Campaign | None, reply: Reply) -> Campaign:
    """The library's campaign with the reply in it. What it has of other characters stays."""
    who, part = reply.character, part_for(reply.campaign, reply.character)
    known = known or replace(part, decisions=(), reviews=(), awards=())
    if is_own(known, part):
        return known
    received, revised = _received(known), part.edition.revised
    if revised < received.handout:  # The later handout binds, and the reply only explains.
        part = _with_words(handout(part_for(known, who)), part)
    new = replace(
        known if revised < received.rules else part,
        decisions=_exchanged(known.decisions, part.decisions, who),
        reviews=_exchanged(known.reviews, part.reviews, who),
        awards=_exchanged(known.awards, part.awards, who),
    )
    replies = received.replies | {who: reply.written}
    return _noting(new, known, rules=max(revised, received.rules), replies=replies)


def is_same(one: Campaign, other: Campaign) -> bool:
    """In whatever order things were decided."""
    rules = replace(
        one, book=other.book, decisions=other.decisions, reviews=other.reviews, awards=other.awards
    )
    return rules == other and sorted(map(repr, one.said)) == sorted(map(repr, other.said))


def with_words_back(campaign: Campaign, other: Campaign) -> Campaign:
    """What came in a handout or a reply gets its names and words back from another library's copy."""

    def restored(records: Iterable[Said], twins: Iterable[Said], bare: Iterable[Said]) -> tuple[Said, ...]:
        found, bares = {_key(each): each for each in twins}, {_key(each): each for each in bare}
        return tuple(
            twin
            if (twin := found.get(_key(each))) and each in (_unnamed(twin), bares.get(_key(each)))
            else each
            for each in records
        )

    sent = handout(other)
    return replace(
        campaign,
        decisions=restored(campaign.decisions, other.decisions, sent.decisions),
        reviews=restored(campaign.reviews, other.reviews, sent.reviews),
        awards=restored(campaign.awards, other.awards, sent.awards),
    )


def with_rest_of(campaign: Campaign, other: Campaign) -> Campaign:
    """With the other's decisions, reviews, remarks and awards, wherever it has none of its own."""

    def joined(ours: tuple[Said, ...], theirs: tuple[Said, ...]) -> tuple[Said, ...]:
        keys = set(map(_key, ours))
        return (*ours, *(each for each in theirs if _key(each) not in keys))

    def filled(review: Review) -> Review:
        twin, lines = other.review_of(review.character), {each.line for each in review.remarks}
        more = (each for each in twin.remarks if each.line not in lines)
        return (review if review.version or not twin.version else twin).model_copy(
            update={"remarks": (*review.remarks, *more)}
        )

    newer = max(campaign.edition, other.edition, key=lambda each: each.revised)
    return replace(
        campaign,
        decisions=joined(campaign.decisions, other.decisions),
        reviews=joined(tuple(map(filled, campaign.reviews)), other.reviews),
        awards=joined(campaign.awards, other.awards),
        edition=newer.model_copy(update={"own": newer.own or campaign.edition.own or other.edition.own}),
    )


def _with_words(binding: Campaign, spoken: Campaign) -> Campaign:
    """Words go with the decision or veto that they explain, once that is reversed or withdrawn."""

    def decision(bare: Decision) -> Decision:
        twin = spoken.decisions_for(bare.character).get(bare.seal)
        agrees = twin and twin.approved == bare.approved and not bare.comment
        return bare.model_copy(update={"comment": twin.comment}) if twin and agrees else bare

    def award(bare: GivenAward) -> GivenAward:
        twin = next((each for each in spoken.awards_for(bare.character) if each.game == bare.game), None)
        if not twin or _is_made_here(bare):
            return bare
        items = {each.seal: each.item for each in twin.loot}
        loot = tuple(each.model_copy(update={"item": items.get(each.seal)}) for each in bare.loot)
        return bare.model_copy(update={"plot_points": twin.plot_points, "loot": loot})

    new = replace(
        binding, decisions=tuple(map(decision, binding.decisions)), awards=tuple(map(award, binding.awards))
    )
    for twin in spoken.reviews:
        if not _is_made_here(bare := binding.review_of(twin.character)):
            vetoes = {each.bare(): each for each in twin.remarks}
            remarks = {each.line: each for each in twin.remarks if not each.veto}
            remarks |= {each.line: vetoes.get(each, each) for each in bare.remarks}
            agrees = (twin.version, twin.sent_back) == (bare.version, bare.sent_back)
            words = {"note": twin.note if agrees else bare.note, "remarks": tuple(remarks.values())}
            new = new.reviewing(bare.model_copy(update=words))
    return new


def _exchanged(known: Iterable[Said], sent: tuple[Said, ...], who: str) -> tuple[Said, ...]:
    keys = set(map(_key, sent))
    kept = (
        each
        for each in known
        if holder_id(each.character) != who or (_is_made_here(each) and _key(each) not in keys)
    )
    return (*kept, *sent)


def _noting(new: Campaign, known: Campaign, **received: object) -> Campaign:
    kept = {"own": known.edition.own, "received": _received(known).model_copy(update=received)}
    return replace(new, edition=new.edition.model_copy(update=kept))


def _received(campaign: Campaign) -> Received:
    return campaign.edition.received or Received()


def _key(said: Decision | Review | GivenAward) -> tuple[str, str]:
    what = said.seal if isinstance(said, Decision) else said.game if isinstance(said, GivenAward) else ""
    return holder_id(said.character), what


def _is_made_here(said: Decision | Review | GivenAward) -> bool:
    return bool(said.name or (isinstance(said, Decision) and said.finding))


def _unnamed(said: Said) -> Said:
    words = dict.fromkeys(("name", "finding") if isinstance(said, Decision) else ("name",), "")
    return cast("Said", said.model_copy(update={"character": holder_id(said.character), **words}))
