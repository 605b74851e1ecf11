"""The rules that a character is judged by."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from functools import cache, cached_property
from uuid import NAMESPACE_OID, uuid5

from tangent_builder.character.model import CampaignName, Character
from tangent_builder.rulebook.amendments import AS_PRINTED, Amendments
from tangent_builder.rulebook.packs import core_rulebook
from tangent_builder.rulebook.rulebook import Rulebook
from tangent_builder.rulebook.schema.base import Record, Ref, shared_default
from tangent_builder.rulebook.schema.basics import Limits
from tangent_builder.rulebook.schema.pack import Pack

from .bans import resolved
from .editions import Edition
from .reviews import GivenAward, Review

BY_NAME = "name:"


def holder_id(holder: str) -> str:
    """The id that stands for a holder. That of a file with no id comes from its name, and hides it."""
    return str(uuid5(NAMESPACE_OID, holder)) if holder.startswith(BY_NAME) else holder


class Decision(Record):
    character: str
    """Its id, or BY_NAME and its name."""
    seal: str
    """A digest of what was decided on: see `approvals`."""
    approved: bool
    comment: str = ""
    name: str = ""
    finding: str = ""
    """This and `name` are for people who read the campaign; they bind nothing."""


@dataclass(frozen=True)
class Campaign:
    """The rules that a GM has set, with the decisions and awards made under them."""

    book: Rulebook
    budget: int
    limits: Limits
    name: str = ""
    id: str = ""
    """Tells a newer copy of one campaign from another campaign."""
    strict: bool = False
    """Makes the limits that the book only suggests into hard rules."""
    bans: frozenset[Ref] = frozenset()
    """Entries and categories, as the GM named them. The rules read `banned`."""
    only: frozenset[Ref] = frozenset()
    """The allow-lists: an entry or category in it bans those of its kind that are not."""
    approved: frozenset[Ref] = frozenset()
    """Entries that anyone may take without asking."""
    packs: tuple[Pack, ...] = ()
    """The GM's homebrew. `book` holds it, and may also offer a player's own, which needs approval."""
    decisions: tuple[Decision, ...] = ()
    reviews: tuple[Review, ...] = ()
    awards: tuple[GivenAward, ...] = ()
    """The oldest first."""
    damage_system: str = ""
    """For the sheet. Empty leaves it to each player."""
    pitch: str = ""
    rules_text: str = ""
    """These two are for the players to read, and bind nothing."""
    amendments: Amendments = AS_PRINTED
    """`book` has them applied: set them with `amending`."""
    edition: Edition = field(default_factory=shared_default(Edition), compare=False)

    @property
    def said(self) -> tuple[Decision | Review | GivenAward, ...]:
        """All that is about one character or another."""
        return (*self.decisions, *self.reviews, *self.awards)

    @cached_property
    def banned(self) -> frozenset[Ref]:
        return self.banned_in(self.book)

    def banned_in(self, book: Rulebook) -> frozenset[Ref]:
        """Every banned entry of a book that may hold more homebrew than the campaign's."""
        return resolved(self.bans, self.only, book) if self.bans or self.only else self.bans

    @property
    def core(self) -> Rulebook:
        return core_rulebook()

    def named_in(self, record: Character) -> Character:
        """The record as a file has it, which says what campaign it was built for."""
        if not self.name.strip():
            return record
        return record.model_copy(update={"campaign": CampaignName(id=self.id, name=self.name)})

    def is_named_by(self, named: CampaignName) -> bool:
        """Each library gives a campaign file with no id one of its own, so the name counts too."""
        return named.id == self.id != "" or named.name.strip() == self.name.strip() != ""

    def sanctions(self, ref: Ref) -> bool:
        return ref in self._homebrew or self.core.find(ref) is not None

    def decisions_for(self, holder: str) -> dict[str, Decision]:
        """By seal."""
        return self._decisions.get(holder_id(holder), {})

    def deciding(self, decision: Decision) -> "Campaign":
        """With this decision in place of any earlier one on the same thing."""
        earlier = self.decisions_for(decision.character).get(decision.seal)
        return replace(self, decisions=(*(each for each in self.decisions if each is not earlier), decision))

    def withdrawing(self, decision: Decision) -> "Campaign":
        """Without any decision on the same thing as this one."""
        earlier = self.decisions_for(decision.character).get(decision.seal)
        return replace(self, decisions=tuple(each for each in self.decisions if each is not earlier))

    def review_of(self, holder: str) -> Review:
        return self._reviews.get(holder_id(holder)) or Review(character=holder)

    def reviewing(self, review: Review) -> "Campaign":
        """With this review in place of any earlier one of that character."""
        others = tuple(
            each for each in self.reviews if holder_id(each.character) != holder_id(review.character)
        )
        return replace(self, reviews=others if review.is_empty else (*others, review))

    def awards_for(self, holder: str) -> list[GivenAward]:
        return self._awards.get(holder_id(holder), [])

    def giving(self, game: str, awards: Iterable[GivenAward]) -> "Campaign":
        """With these as all that was given for that game, which keeps its place. None takes it back."""
        at = next((at for at, each in enumerate(self.awards) if each.game == game), len(self.awards))
        later = (each for each in self.awards[at:] if each.game != game)
        return replace(self, awards=(*self.awards[:at], *awards, *later))

    @cached_property
    def _reviews(self) -> dict[str, Review]:
        return {holder_id(each.character): each for each in self.reviews}

    @cached_property
    def _awards(self) -> dict[str, list[GivenAward]]:
        index: dict[str, list[GivenAward]] = {}
        for award in self.awards:
            index.setdefault(holder_id(award.character), []).append(award)
        return index

    @cached_property
    def _homebrew(self) -> frozenset[Ref]:
        return frozenset(ref for pack in self.packs for ref, _ in pack.homebrew())

    @cached_property
    def _decisions(self) -> dict[str, dict[str, Decision]]:
        index: dict[str, dict[str, Decision]] = {}
        for decision in self.decisions:
            index.setdefault(holder_id(decision.character), {})[decision.seal] = decision
        return index

    @property
    def limit_word(self) -> str:
        return "campaign's maximum" if self.strict else "suggested maximum"


@cache
def core_campaign() -> Campaign:
    book = core_rulebook()
    return Campaign(book, book.numbers.budget, book.numbers.limits)
