"""What is wrong with a character, or worth knowing about it."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from difflib import get_close_matches
from enum import StrEnum
from functools import lru_cache
from typing import Literal, NamedTuple, Self

from tangent_builder.character.edits import Edit, remove
from tangent_builder.rulebook.places import Place, path_text
from tangent_builder.rulebook.schema.base import Entry, Ref
from tangent_builder.rulebook.schema.mechanics import Requirement
from tangent_builder.text import either, quoted

Step = Literal[
    "concept",
    "species",
    "origin",
    "faction",
    "occupation",
    "technology",
    "abilities",
    "vitality",
    "disadvantages",
    "features",
    "skills",
    "augmentations",
    "property",
    "powers",
    "companions",
    "person",
    "review",
]


class Severity(StrEnum):
    ILLEGAL = "illegal"
    APPROVAL = "needs-approval"
    NOTE = "note"

    @property
    def mark(self) -> str:
        return {Severity.ILLEGAL: "✗", Severity.APPROVAL: "▲", Severity.NOTE: "○"}[self]


class Verdict(StrEnum):
    LEGAL = "legal"
    APPROVAL = "needs-approval"
    ILLEGAL = "illegal"

    @property
    def label(self) -> str:
        return self.replace("-", " ").capitalize()


class Code(StrEnum):
    """What kind of thing was found. Its severity is the one that it has until the GM decides."""

    severity: Severity

    def __new__(cls, text: str, severity: Severity) -> Self:
        code = str.__new__(cls, text)
        code._value_, code.severity = text, severity
        return code

    OVER_BUDGET = "over-budget", Severity.ILLEGAL
    INCOMPLETE = "incomplete", Severity.ILLEGAL
    UNKNOWN_ID = "unknown-id", Severity.ILLEGAL
    UNKNOWN_KEY = "unknown-key", Severity.ILLEGAL
    POOL_OVERSPENT = "pool-overspent", Severity.ILLEGAL
    POOL_SKILL = "pool-skill", Severity.ILLEGAL
    RANK_CAP = "rank-cap", Severity.ILLEGAL
    PREREQUISITE = "prerequisite", Severity.ILLEGAL
    DUPLICATE = "duplicate", Severity.ILLEGAL
    NOT_OFFERED = "not-offered", Severity.ILLEGAL
    OUT_OF_RANGE = "out-of-range", Severity.ILLEGAL
    CAPACITY = "capacity", Severity.ILLEGAL
    AWARD_STEP = "award-step", Severity.ILLEGAL
    BANNED = "banned", Severity.ILLEGAL
    BAD_HOMEBREW = "bad-homebrew", Severity.ILLEGAL
    VETOED = "vetoed", Severity.ILLEGAL
    SENT_BACK = "sent-back", Severity.ILLEGAL
    CHANGED_SINCE_ACCEPTED = "changed-since-accepted", Severity.APPROVAL
    ABILITY_MAX = "ability-max", Severity.APPROVAL
    VITALITY_MAX = "vitality-max", Severity.APPROVAL
    HEALTH_MAX = "health-max", Severity.APPROVAL
    DISADVANTAGE_MAX = "disadvantage-max", Severity.APPROVAL
    GM_APPROVAL = "gm-approval", Severity.APPROVAL
    WEALTH = "wealth", Severity.APPROVAL
    TECH_LEVEL = "tech-level", Severity.APPROVAL
    POWER_MAX = "power-max", Severity.APPROVAL
    HOMEBREW_DIFFERS = "homebrew-differs", Severity.APPROVAL
    UNSPENT = "unspent", Severity.NOTE
    UNUSED = "unused", Severity.NOTE
    HIGH_RANK = "high-rank", Severity.NOTE
    OUTLIER = "outlier", Severity.NOTE
    ADVICE = "advice", Severity.NOTE
    GM_COMMENT = "gm-comment", Severity.NOTE
    IMPORTED = "imported", Severity.NOTE
    OTHER_CAMPAIGN = "other-campaign", Severity.NOTE


SUGGESTED_LIMITS = frozenset({Code.ABILITY_MAX, Code.VITALITY_MAX, Code.HEALTH_MAX, Code.DISADVANTAGE_MAX})
LIMITS = SUGGESTED_LIMITS | {Code.POWER_MAX}
"""What a strict campaign makes illegal."""

THE_GMS = ("the GM's", "your")
"""As a player reads it, and as the GM does."""

# Looking for near names is slow, so a file full of unknown ids gets suggestions for its first few only.
MAX_SUGGESTIONS = 20


@dataclass(frozen=True)
class Fix:
    """An edit that mends a finding."""

    label: str
    edit: Edit = field(compare=False)


class Finding(NamedTuple):
    """A fault of a build, something in it that needs approval, or advice."""

    code: Code
    step: Step
    place: Place
    fact: str
    """What was found. A person is shown `message`."""
    fix: Fix | None = None
    subject: str = ""
    """The id of the entry that the finding is about, if any."""
    strict: bool = False
    needs: tuple[Requirement, ...] = ()
    """What could be bought to settle it."""
    pick: str = ""
    """The choice that those needs are judged for."""
    nearest: str = ""
    """The known id or key that an unknown one is most like."""
    options: tuple[Fix, ...] = ()
    """Ways out to choose among, offered ahead of `fix`."""
    approved: bool | None = None
    """The GM's decision, if there is one."""
    comment: str = ""
    stage: int | None = None
    """Set if it is about an earlier stage of the character: 0 for creation, else the award's number."""
    seal: str = ""
    """For such a finding, what a decision on it is bound to."""
    remedy: str = ""
    """What the player can do instead of asking the GM, such as "Lower it"."""
    fact_for_gm: str = ""
    """Where `fact` speaks of the GM, or to the player."""
    awaits: str = ""
    """What is wanted of the GM, such as "approval"."""
    entries: tuple[Ref, ...] = ()
    """Where the place does not say: what the campaign can approve for everyone, to settle it."""
    basis: tuple[object, ...] = ()
    """What it rests on beside the thing at its place, such as a total. A decision lapses when this changes,
    and approving the entry for everyone does not cover it."""

    @property
    def message(self) -> str:
        return self.worded(from_gm=False)

    @property
    def for_gm(self) -> str:
        """Without the remedy, which is the player's to apply."""
        return self.fact_for_gm or self.fact

    @property
    def with_decision(self) -> str:
        """Its message, and the GM's decision on it."""
        if self.approved is None:
            return f"{self.message}\nGM: {self.comment}" if self.comment else self.message
        decision = "✓ Approved by the GM" if self.approved else "✗ Refused by the GM"
        return f"{self.message}\n{decision}{f': {self.comment}' if self.comment else '.'}"

    def prefixed(self, words: str) -> Self:
        """With these words ahead of what was found."""
        return self._replace(
            fact=words + self.fact, fact_for_gm=self.fact_for_gm and words + self.fact_for_gm
        )

    def worded(self, *, from_gm: bool) -> str:
        """Nobody is told to ask about what is decided, or to mend what is approved. The GM never asks."""
        if self.approved:
            return self.fact
        is_open = self.approved is None
        ask = ", or ask your GM" if self.negotiable and is_open and not from_gm else ""
        remedy = f" {self.remedy}{ask}." if self.remedy else ""
        return self.fact + remedy + (f" It needs the GM's {self.awaits}." if self.awaits and is_open else "")

    @property
    def negotiable(self) -> bool:
        """Whether a GM can approve it. A hard rule is changed in the campaign instead."""
        return self.code.severity is Severity.APPROVAL and not self.strict

    @property
    def confirms_award(self) -> bool:
        return self.code == Code.GM_APPROVAL and self.place[0] == "awards"

    @property
    def of_one_stage(self) -> bool:
        """Whether it is about what one award did, and so cannot last into the next."""
        return self.confirms_award or self.code in (Code.AWARD_STEP, Code.OVER_BUDGET)

    @property
    def path(self) -> str:
        return path_text(self.place)

    @property
    def severity(self) -> Severity:
        if self.code.severity is Severity.NOTE:
            return Severity.NOTE
        if not self.negotiable:
            return Severity.ILLEGAL
        return {None: Severity.APPROVAL, True: Severity.NOTE, False: Severity.ILLEGAL}[self.approved]


def verdict_of(findings: Iterable[Finding]) -> Verdict:
    severities = {finding.severity for finding in findings}
    if Severity.ILLEGAL in severities:
        return Verdict.ILLEGAL
    return Verdict.APPROVAL if Severity.APPROVAL in severities else Verdict.LEGAL


def removal(*places: Place, label: str = "Remove it") -> Fix:
    return Fix(label, remove(*places))


# Every price and preview looks the same unknown ids up again.
@lru_cache(maxsize=4 * MAX_SUGGESTIONS)
def _close_matches(word: str, known: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(get_close_matches(word, known, n=3))


class Speller:
    """Reports ids and keys that are not known, with the nearest ones that are."""

    def __init__(self) -> None:
        self._searches_left = MAX_SUGGESTIONS

    def nearest(self, word: str, known: Mapping[str, str]) -> list[str]:
        """`known` maps each spelling to the id that it stands for."""
        self._searches_left -= 1
        if self._searches_left < 0:
            return []
        return list(dict.fromkeys(known[match] for match in _close_matches(word.casefold(), tuple(known))))

    def unknown_id(
        self, step: Step, place: Place, kind: str, word: str, table: Mapping[str, Entry]
    ) -> Finding:
        spellings = {
            spelling.casefold(): entry.id
            for entry in (table.values() if self._searches_left > 0 else ())
            for spelling in (*entry.aliases, entry.id)
        }
        near = self.nearest(word, spellings)
        guess, remedy = (
            (f" Did you mean {either(quoted(near))}?", "") if near else ("", "Correct it or remove it")
        )
        message = f'No {kind} has the id "{word}".{guess}'
        return Finding(
            Code.UNKNOWN_ID,
            step,
            place,
            message,
            removal(place),
            word,
            nearest=next(iter(near), ""),
            remedy=remedy,
        )
