"""The skill points that a species, origin, faction and occupation give: ruling C7."""

from collections.abc import Iterable
from itertools import combinations
from typing import NamedTuple

from tangent_builder.character.model import BackgroundKind
from tangent_builder.rulebook.schema.mechanics import Pick
from tangent_builder.rules.build.build import Build


class Share(NamedTuple):
    """Points, and the skills that they may go to. Nearly every pool has just one share."""

    points: int
    skills: frozenset[str]
    unpicked: frozenset[str] | None = None
    """Its list before the player's picks, or None if no pick adds to it."""


class Pool(NamedTuple):
    kind: BackgroundKind
    giver: str
    shares: tuple[Share, ...]
    ranks: dict[str, int]
    pick: Pick | None
    """How many skills the player adds to the list, and from where."""
    pickable: frozenset[str]
    picked: tuple[str, ...]

    @property
    def points(self) -> int:
        return sum(share.points for share in self.shares)

    @property
    def spent(self) -> int:
        return sum(ranks for ranks in self.ranks.values() if ranks > 0)

    @property
    def left(self) -> int:
        return self.points - self.spent

    @property
    def picks_left(self) -> int:
        return self.pick.count - len(self.picked) if self.pick else 0

    def lists(self, skill: str) -> bool:
        return any(skill in share.skills for share in self.shares)

    def could_list(self, skill: str) -> bool:
        """Whether a pick that is still open could put the skill on the list."""
        return self.picks_left > 0 and skill in self.pickable and not self.lists(skill)

    def room(self, skill: str) -> int:
        """How many more points the pool can put into the skill."""
        if not self.lists(skill):
            return max(self.left, 0) if self.could_list(skill) else 0
        return max(min(self.left, *(slack for skills, slack in self._slack() if skill in skills)), 0)

    @property
    def is_overspent(self) -> bool:
        return self.left < 0 or (len(self.shares) > 1 and self.misplaced > 0)

    @property
    def misplaced(self) -> int:
        """Points that fit the pool as a whole but not the shares that may pay for them."""
        return max([0, *(-slack for _, slack in self._slack())])

    def _slack(self) -> list[tuple[frozenset[str], int]]:
        """For each set of shares: the skills that only they can pay for, and the points they have over."""
        found = []
        for size in range(1, len(self.shares) + 1):
            for chosen in combinations(range(len(self.shares)), size):
                inside = frozenset().union(*(self.shares[index].skills for index in chosen))
                only = inside.difference(
                    *(s.skills for index, s in enumerate(self.shares) if index not in chosen)
                )
                used = sum(ranks for skill, ranks in self.ranks.items() if skill in only and ranks > 0)
                found.append((only, sum(self.shares[index].points for index in chosen) - used))
        return found


def pool_of(build: Build, kind: BackgroundKind) -> Pool:
    book, entry = build.book, build.backgrounds.get(kind)
    given = entry.pools if entry else ()
    pick = next((pool.picks for pool in given if pool.picks), None)
    pickable = book.skills_in(pick.among or ("group.any",)) if pick else frozenset()
    wanted = [skill for skill in dict.fromkeys(build.character.picked_skills(kind)) if skill in pickable]
    picked = tuple(wanted[: pick.count]) if pick else ()
    second = build.second_origin.pools if kind == "origin" and build.second_origin else ()
    wider = tuple(ref for pool in second for ref in pool.skills)
    lists = ((pool, book.skills_in(pool.skills + wider)) for pool in given)
    shares = tuple(
        Share(pool.points, own.union(picked), own) if pool.picks else Share(pool.points, own)
        for pool, own in lists
    )
    return Pool(
        kind, entry.name if entry else "", shares, build.character.skills.of(kind), pick, pickable, picked
    )


def paying_order(pools: Iterable[Pool]) -> list[Pool]:
    """Those with points left, the shortest list first: a long one can still pay for something else."""
    open_pools = (pool for pool in pools if pool.left > 0)
    return sorted(open_pools, key=lambda pool: sum(len(share.skills) for share in pool.shares))
