"""The rules that a character is judged by."""

from dataclasses import dataclass, replace
from functools import cache, cached_property

from .advancement import Stage
from .packs import core_rulebook
from .rulebook import Rulebook
from .schema.base import Record, Ref
from .schema.basics import Limits
from .schema.pack import Pack


class Decision(Record):
    character: str
    """Its id."""
    seal: str
    """A digest of what was decided on: see `approvals`."""
    approved: bool
    comment: str = ""
    name: str = ""
    finding: str = ""
    """This and `name` are for people who read the campaign; they bind nothing."""


@dataclass(frozen=True)
class Campaign:
    book: Rulebook
    budget: int
    limits: Limits
    name: str = ""
    id: str = ""
    """Tells a newer copy of one campaign from another campaign."""
    strict: bool = False
    """Makes the limits that the book only suggests into hard rules."""
    banned: frozenset[Ref] = frozenset()
    approved: frozenset[Ref] = frozenset()
    """Entries that anyone may take without asking."""
    packs: tuple[Pack, ...] = ()
    """The GM's homebrew. `book` holds it, and may also offer a player's own, which needs approval."""
    decisions: tuple[Decision, ...] = ()
    damage_system: str = ""
    """For the sheet. Empty leaves it to each player."""
    stage: Stage | None = None
    """Set by `evaluate` for a character with awards, so that a preview is judged at the same point."""

    @property
    def advancing(self) -> bool:
        """Whether creation is over, and its limits with it."""
        return bool(self.stage and self.stage.number)

    @property
    def rank_cap(self) -> int:
        return max(self.limits.rank, self.book.numbers.later_rank_cap) if self.advancing else self.limits.rank

    @property
    def core(self) -> Rulebook:
        return core_rulebook()

    def sanctions(self, ref: Ref) -> bool:
        return ref in self._homebrew or self.core.find(ref) is not None

    def decisions_for(self, holder: str) -> dict[str, Decision]:
        """By seal."""
        return self._decisions.get(holder, {})

    def deciding(self, decision: Decision) -> "Campaign":
        """With this decision in place of any earlier one on the same thing."""
        earlier = self.decisions_for(decision.character).get(decision.seal)
        return replace(self, decisions=(*(each for each in self.decisions if each is not earlier), decision))

    def withdrawing(self, decision: Decision) -> "Campaign":
        """Without any decision on the same thing as this one."""
        earlier = self.decisions_for(decision.character).get(decision.seal)
        return replace(self, decisions=tuple(each for each in self.decisions if each is not earlier))

    @cached_property
    def _homebrew(self) -> frozenset[Ref]:
        return frozenset(ref for pack in self.packs for ref, _ in pack.homebrew())

    @cached_property
    def _decisions(self) -> dict[str, dict[str, Decision]]:
        index: dict[str, dict[str, Decision]] = {}
        for decision in self.decisions:
            index.setdefault(decision.character, {})[decision.seal] = decision
        return index

    @property
    def limit_word(self) -> str:
        return "campaign's maximum" if self.strict else "suggested maximum"


@cache
def core_campaign() -> Campaign:
    book = core_rulebook()
    return Campaign(book, book.numbers.budget, book.numbers.limits)
