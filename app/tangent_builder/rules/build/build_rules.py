"""What a build is bought and judged under. A character's come from its campaign."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, NamedTuple

from tangent_builder.campaign.findings import Finding
from tangent_builder.character.advancement import Stage
from tangent_builder.rulebook.schema.basics import Limits

from .makeup import Makeup

if TYPE_CHECKING:
    from tangent_builder.rules.evaluation import Evaluation

Judge = Callable[["Evaluation"], Iterable[Finding]]


class PriceList(NamedTuple):
    """The BP for one of each."""

    ability: int
    non_ability: int
    check: int
    step: int
    """Of Vitality or Health."""
    rank: int
    trait: int
    feature: int
    tech_level: int
    block: tuple[int, int] | None = None
    """So many ranks of one skill, and what they cost together."""

    def of_ranks(self, ranks: int) -> int:
        if not self.block or ranks < 0:
            return ranks * self.rank
        blocks, rest = divmod(ranks, self.block[0])
        return blocks * self.block[1] + rest * self.rank


class BuildRules(NamedTuple):
    """The budget, prices, caps and judges that a build is evaluated under."""

    budget: int
    prices: PriceList
    limits: Limits
    later_rank_cap: int
    judges: tuple[Judge, ...]
    advisers: tuple[Judge, ...] = ()
    """Judges that give only notes, which no verdict and no earlier stage waits for."""
    stage: Stage | None = None
    """Set for a character with awards: the point of its history that the build stands at."""
    makeup: Makeup | None = None
    """Set for a companion, a vehicle or an NPC."""

    @property
    def is_vehicle(self) -> bool:
        return bool(self.makeup and self.makeup.kind == "vehicle")

    @property
    def advancing(self) -> bool:
        """Whether creation is over, and its limits with it."""
        return bool(self.stage and self.stage.number)

    @property
    def is_past(self) -> bool:
        """Whether the build is judged only as the history of a later stage."""
        return bool(self.stage and self.stage.is_past)

    @property
    def rank_cap(self) -> int:
        return max(self.limits.rank, self.later_rank_cap) if self.advancing else self.limits.rank
