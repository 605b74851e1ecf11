"""Characters side by side: what a GM looks up at the table, and what the group lacks."""

from collections.abc import Sequence
from typing import NamedTuple

from tangent_builder.campaign.campaign import Campaign
from tangent_builder.campaign.findings import Severity, Verdict
from tangent_builder.rules import Evaluation
from tangent_builder.rules.review.acceptance import obstacles
from tangent_builder.rules.stats.armor import active_field
from tangent_builder.rules.stats.attacks.attack import Attack
from tangent_builder.rules.stats.attacks.listing import standing_attacks
from tangent_builder.rules.stats.stat import Stat, Term

from .unapproved import gravest, resting_on_faults

BEST_SKILLS = 6
LEGEND = (
    f"{Severity.APPROVAL.mark} Is or rests on something not approved yet",
    f"{Severity.ILLEGAL.mark} Is or rests on something refused or illegal",
)


class Column(NamedTuple):
    key: str
    group: str
    title: str
    signed: bool

    def text(self, stat: Stat) -> str:
        return stat.signed if self.signed else stat.text


COLUMNS = (
    Column("initiative", "Combat", "Init", True),
    Column("defense", "Combat", "Defense", True),
    Column("dr", "Combat", "Armor", False),
    Column("field", "Combat", "Field", False),
    Column("toughness", "Combat", "Tough", False),
    Column("speed.walk", "Combat", "Speed", False),
    Column("check.fortitude", "Saves", "Fort", True),
    Column("check.reflex", "Saves", "Reflex", True),
    Column("check.willpower", "Saves", "Will", True),
    Column("vitality", "Pools", "Vitality", False),
    Column("health", "Pools", "Health", False),
    Column("structure", "Pools", "Struct", False),
    Column("essence", "Pools", "Essence", False),
    Column("karma", "Pools", "Karma", False),
    Column("perception.default", "Detection", "Default", True),
    Column("perception.social", "Detection", "Social", True),
    Column("perception.technical", "Detection", "Tech", True),
    Column("perception.meta", "Detection", "Meta", True),
)
_ATTACK = "attack"
_SHOWN_AS = {"strike": _ATTACK, "damage": _ATTACK}


class Member(NamedTuple):
    evaluation: Evaluation
    stats: dict[str, Stat]
    """By column. A pool or a field that the character does not have is left out."""
    best_skills: list[Stat]
    attack: Attack | None
    doubts: dict[str, Severity]
    """By column or skill, and for the attack: the gravest open finding that its number rests on."""
    elsewhere: str
    """The name of its own campaign, if that is not the party's."""

    def mark(self, key: str) -> str:
        return self.doubts[key].mark if key in self.doubts else ""

    def cell(self, column: Column) -> str:
        stat = self.stats.get(column.key)
        return column.text(stat) + self.mark(column.key) if stat else "—"

    @property
    def title(self) -> str:
        severity = gravest(self.evaluation.faults)
        return " ".join([*([severity.mark] if severity else []), *self.evaluation.character.title.split()])

    @property
    def caveat(self) -> str:
        """Empty for a legal character of this campaign."""
        verdict, faults = self.evaluation.verdict, self.evaluation.faults
        parts = [f"Not in this campaign: judged by {self.elsewhere}."] if self.elsewhere else []
        if verdict is not Verdict.LEGAL:
            more = f" (1 of {len(faults)} findings)" if faults[1:] else ""
            # Why it was sent back says more than that it was.
            first = next(iter(obstacles(self.evaluation)), faults[0])
            state = "Refused" if first.approved is False else verdict.label
            parts.append(f"{state}{more}: {first.for_gm}")
        return " ".join(parts)

    @property
    def attack_text(self) -> str:
        return _attack_text(self.attack) + self.mark(_ATTACK) if self.attack else "None"

    @property
    def skills_text(self) -> str:
        skills = (f"{skill.name} {skill.signed}{self.mark(skill.key)}" for skill in self.best_skills)
        return ", ".join(skills) or "No trained skills"

    @property
    def companions_text(self) -> str:
        """With the vehicles."""
        return ", ".join(
            " ".join(each.taken.title.split())
            + (severity.mark if (severity := gravest(each.findings)) else "")
            + f" ({each.description})"
            for each in self.evaluation.companions
        )


class Party:
    def __init__(self, evaluations: Sequence[Evaluation], campaign: Campaign | None = None) -> None:
        """Each is judged by its own campaign. With none given, the party's is that of the first."""
        self.campaign = campaign or next((each.campaign for each in evaluations), None)
        self.members = [_member(evaluation, self.campaign) for evaluation in evaluations]
        self.columns = [
            column
            for column in COLUMNS
            if any(column.key in m.stats or column.group != "Pools" for m in self.members)
        ]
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
        for book in [self.campaign.book] if self.campaign and self.members else []:
            for skill in book.skills.values():
                if not any(member.evaluation.build.ranks[skill.id] > 0 for member in self.members):
                    # The last group is the one that holds every skill.
                    group = book.skill_groups[book.groups_of(skill)[-2:][0]].name
                    missing.setdefault(group, []).append(skill.name + ("†" if skill.trained_only else ""))
        return missing

    def _highest(self, key: str) -> int | None:
        absent = 0 if key == "field" else None
        values = [member.stats[key].value if key in member.stats else absent for member in self.members]
        known = [value for value in values if value is not None]
        return max(known) if len(set(known)) > 1 else None


def _member(evaluation: Evaluation, campaign: Campaign | None) -> Member:
    ranks = evaluation.build.ranks
    trained = [evaluation.stat(f"skill.{skill}") for skill in evaluation.book.skills if ranks[skill] > 0]
    trained.sort(key=lambda stat: (stat.value is None, -stat.number, stat.name))
    best = trained[:BEST_SKILLS]

    def numbers(of: Evaluation) -> dict[str, object]:
        attack, known = _best_attack(of), set(of.profile.stat_keys())
        stats = _stats(of) | {skill.key: of.stat(skill.key) for skill in best if skill.key in known}
        values: dict[str, object] = {key: stat.value for key, stat in stats.items()}
        return values | {_ATTACK: _attack_text(attack) if attack else ""}

    doubts = resting_on_faults(evaluation, numbers, _SHOWN_AS)
    own = evaluation.campaign
    elsewhere = (own.name.strip() or "the core rules") if campaign and own.id != campaign.id else ""
    return Member(evaluation, _stats(evaluation), best, _best_attack(evaluation), doubts, elsewhere)


def _stats(evaluation: Evaluation) -> dict[str, Stat]:
    has = set(evaluation.profile.stat_keys())
    stats = {column.key: evaluation.stat(column.key) for column in COLUMNS if column.key in has}
    stats["dr"] = evaluation.stat(f"armor.{evaluation.book.fighting.usual_location}")
    if (owned := active_field(evaluation.profile)) and (field := owned.item.field):
        stats["field"] = Stat.sum("field", "Field DR", [Term(owned.label, field.dr, owned.key)])
    return stats


def _best_attack(evaluation: Evaluation) -> Attack | None:
    """The hardest hit of those that it is trained in and does not use up, if it has any such."""

    def merit(attack: Attack) -> tuple[bool, bool, float, int]:
        mean = (attack.dice.mean if attack.dice else 0) + attack.damage.number
        return not attack.supply, attack.rank > 0, mean, attack.strike.number

    attacks = (each for each in standing_attacks(evaluation.profile) if not each.off_hand)
    return max(attacks, key=merit, default=None)


def _attack_text(attack: Attack) -> str:
    return f"{' '.join(attack.name.split())} {attack.action_texts[0]}, {attack.damage_text}"
