"""Characters side by side: what a GM looks up at the table, and what the group lacks."""

from collections.abc import Sequence
from typing import NamedTuple

from tangent_builder.rules import Evaluation
from tangent_builder.rules.stats.stat import Stat

BEST_SKILLS = 6


class Column(NamedTuple):
    key: str
    group: str
    title: str
    signed: bool

    def text(self, stat: Stat) -> str:
        return stat.signed if self.signed else stat.text


COLUMNS = (
    Column("perception.default", "Detection", "Default", True),
    Column("perception.social", "Detection", "Social", True),
    Column("perception.technical", "Detection", "Technical", True),
    Column("perception.meta", "Detection", "Meta", True),
    Column("initiative", "Combat", "Initiative", True),
    Column("defense", "Combat", "Defense", True),
    Column("toughness", "Combat", "Toughness", False),
    Column("vitality", "Pools", "Vitality", False),
    Column("health", "Pools", "Health", False),
    Column("structure", "Pools", "Structure", False),
    Column("essence", "Pools", "Essence", False),
    Column("karma", "Pools", "Karma", False),
)


class Member(NamedTuple):
    evaluation: Evaluation
    stats: dict[str, Stat]
    """By column. A pool that the character does not have is left out."""
    best_skills: list[Stat]

    @property
    def skills_text(self) -> str:
        return ", ".join(f"{skill.name} {skill.signed}" for skill in self.best_skills) or "No trained skills"


class Party:
    def __init__(self, evaluations: Sequence[Evaluation]) -> None:
        self.members = [_member(evaluation) for evaluation in evaluations]
        self.columns = [column for column in COLUMNS if any(column.key in m.stats for m in self.members)]
        self._leading = {column.key: self._highest(column.key) for column in self.columns}

    def leads(self, member: Member, key: str) -> bool:
        """Whether the member has the party's highest value. Where all are level, nobody leads."""
        highest = self._leading[key]
        return highest is not None and key in member.stats and member.stats[key].value == highest

    def missing_skills(self) -> dict[str, list[str]]:
        """The names of the campaign's skills in which nobody has a rank, by group.

        One that usually cannot be tried without a rank ends in a dagger.
        """
        missing: dict[str, list[str]] = {}
        for book in (member.evaluation.campaign.book for member in self.members[:1]):
            for skill in book.skills.values():
                if not any(member.evaluation.build.ranks[skill.id] > 0 for member in self.members):
                    # The last group is the one that holds every skill.
                    group = book.skill_groups[book.groups_of(skill)[-2:][0]].name
                    missing.setdefault(group, []).append(skill.name + ("†" if skill.trained_only else ""))
        return missing

    def _highest(self, key: str) -> int | None:
        values = [member.stats[key].value if key in member.stats else None for member in self.members]
        known = [value for value in values if value is not None]
        return max(known) if len(set(known)) > 1 else None


def _member(evaluation: Evaluation) -> Member:
    has = set(evaluation.profile.stat_keys())
    trained = [
        evaluation.stat(f"skill.{skill}")
        for skill in evaluation.book.skills
        if evaluation.build.ranks[skill] > 0
    ]
    trained.sort(key=lambda stat: (stat.value is None, -stat.number, stat.name))
    stats = {column.key: evaluation.stat(column.key) for column in COLUMNS if column.key in has}
    return Member(evaluation, stats, trained[:BEST_SKILLS])
