"""A character being finished. It accepts only edits that add no fault and can be paid for."""

from collections import Counter
from collections.abc import Callable, Container, Iterable, Mapping, Sequence
from random import Random
from typing import Any, TypeVar

from tangent_builder.campaign.findings import Code, Severity
from tangent_builder.character.edits import Edit, combine, put
from tangent_builder.character.model import Character
from tangent_builder.character.workload import MAX_JUDGED
from tangent_builder.rulebook.places import Place
from tangent_builder.rules import Evaluation

T = TypeVar("T")
_ASKED_FOR = (Code.GM_APPROVAL, Code.TECH_LEVEL)


def _faults(evaluation: Evaluation, excused: Container[Code]) -> Counter[object]:
    return Counter(
        (fault.code, fault.step, fault.subject, fault.place[:2])
        for fault in evaluation.faults
        if fault.code not in excused or fault.severity is not Severity.APPROVAL
    )


def number_at(character: Character, place: Place) -> int:
    node: Any = character
    for key in place:
        node = node.get(key, {}) if isinstance(node, Mapping) else getattr(node, str(key))
    return int(node or 0)


class Draft:
    def __init__(self, start: Evaluation, dice: Random, *, may_ask: bool = False) -> None:
        self.now, self.dice, self.may_ask = start, dice, may_ask
        self.campaign, self.rules, self.book = start.campaign, start.rules, start.book
        self._judged = 0

    @property
    def character(self) -> Character:
        return self.now.character

    @property
    def left(self) -> int:
        return max(self.now.ledger.left, 0)

    def allows(self, kind: str, entry_id: str) -> bool:
        return f"{kind}.{entry_id}" not in self.campaign.banned

    def ranked(self, options: Iterable[T], worth: Callable[[T], float], luck: float = 1) -> list[T]:
        """The best first, give or take `luck`. The options must come in a fixed order."""
        return sorted(options, key=lambda option: -worth(option) - luck * self.dice.random())

    def shuffled(self, options: Iterable[T]) -> list[T]:
        return self.ranked(options, lambda _: 0)

    def may_judge(self, times: int = 1) -> bool:
        """Each attempt judges the whole build, and one of thousands of entries invites thousands."""
        self._judged += times * len(self.now.build.holdings)
        return self._judged <= MAX_JUDGED

    def attempt(
        self, edit: Edit, wanted: Callable[[Evaluation], bool] = lambda _: True, *, asking: bool = False
    ) -> bool:
        """`asking` is for what a concept is about, which may need approval if the draft `may_ask`."""
        edited = edit(self.character)
        if edited == self.character or not self.may_judge():
            return False
        after = self.now.of(edited)
        affordable = after.ledger.left >= min(self.now.ledger.left, 0)
        excused = _ASKED_FOR if asking and self.may_ask else ()
        if not (affordable and wanted(after) and _faults(after, excused) <= _faults(self.now, excused)):
            return False
        self.now = after
        return True

    def attempt_each(self, edits: Sequence[Edit]) -> None:
        """All at once if that works, which saves evaluating each."""
        if not self.attempt(combine(*edits)) and len(edits) > 1:
            for edit in edits:
                self.attempt(edit)

    def _within_reach(self, place: Place, goal: int) -> int:
        """Ruling P1."""
        before = self.now.previous
        return min(goal, number_at(before.character, place) + self.now.award_step) if before else goal

    def raise_to(self, goals: Iterable[tuple[Place, int]], each: int, most: int | None = None) -> None:
        """Raises numbers in turn, at `each` BP a point, while BP last. What was lowered stays so."""
        purse = self.left if most is None else min(most, self.left)
        raised: dict[Place, int] = {}
        for place, goal in goals:
            held = raised.get(place, number_at(self.character, place))
            if (
                held >= 0
                and (points := min(self._within_reach(place, goal) - held, purse // max(each, 1))) > 0
            ):
                raised[place] = held + points
                purse -= points * each
        self.attempt_each([put(place, value) for place, value in raised.items()])
