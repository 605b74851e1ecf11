"""The characters on one campaign's desk. It touches no widget, so its long jobs can run on a thread."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import reduce
from pathlib import Path
from typing import Protocol, TypeVar
from uuid import uuid4

from ...exchange.character_file import read_with_report
from ...exchange.files import FileProblem
from ...exchange.folders import find_characters
from ...library.errors import LibraryError
from ...library.store import Library
from ...rules.approvals import holder, seal
from ...rules.campaign import Campaign, Decision
from ...rules.character import Character
from ...rules.evaluation import Evaluation, evaluate
from ...rules.findings import Verdict, either
from ...rules.reply import lapsed, tally
from ..campaigns.naming import unused_name

T = TypeVar("T")
# Newcomers join the party by themselves while it stays a size that could sit at one table.
LARGEST_TABLE = 12


class Track(Protocol):
    """Goes through the items, counting them off, and stops early if the job is cancelled."""

    def __call__(self, items: Sequence[T], /) -> Iterator[T]: ...


@dataclass(frozen=True)
class Case:
    """One row of the desk. A file that cannot be read has no character and no verdict."""

    key: str
    label: str
    character: Character | None = None
    earlier: Character | None = None
    verdict: Verdict | None = None
    remark: str = ""
    spent: int = 0
    budget: int = 0
    lapsed: tuple[Decision, ...] = ()
    approved: Character | None = None
    """For a character with awards, the last earlier version that is legal."""
    borrowed: tuple[Decision, ...] = ()
    """The approvals that count for it, but were given under another name. Anyone can copy an id."""

    @property
    def title(self) -> str:
        return self.character.title if self.character else self.label

    @property
    def lenders(self) -> str:
        return either(list(dict.fromkeys(decision.name for decision in self.borrowed)), "and")

    @property
    def former_player(self) -> str:
        """Who sent the version that this one replaced, if that was somebody else."""
        if not (self.character and self.earlier):
            return ""
        before = self.earlier.player.strip()
        return "" if before.casefold() == self.character.player.strip().casefold() else before


@dataclass
class Intake:
    """What came of a batch of files."""

    outcomes: Counter[str] = field(default_factory=Counter)
    keys: dict[str, None] = field(default_factory=dict)
    newcomers: list[str] = field(default_factory=list)


class Docket:
    def __init__(self, library: Library, campaign: Campaign, *, draft: bool) -> None:
        """A draft is the core game, under the id that the first decision will save it with."""
        self._library, self.campaign, self.draft = library, campaign, draft
        self.notes = library.desk.load(campaign.id)
        self.cases: dict[str, Case] = {}
        self.whole = False
        """Whether every stored submission has been judged."""
        self._by_holder: dict[str, dict[str, None]] = {}
        self._unsaved: list[Callable[[Campaign], Campaign]] = []

    def save(self) -> bool:
        """Whether it saved any decision. What fails to be saved waits for the next call."""
        self._library.desk.save(self.campaign.id, self.notes)
        if not self._unsaved:
            return False
        self.establish()
        shown = self.campaign
        self.campaign = self._library.campaigns.change(
            shown.id, lambda stored: reduce(lambda now, edit: edit(now), self._unsaved, stored)
        )
        self._unsaved.clear()
        if self.campaign != shown:  # It was changed elsewhere too.
            for case in [case for case in self.cases.values() if case.character]:
                self._judge(case)
        return True

    def twins(self, case: Case) -> list[Case]:
        """The other files with this one's id, whom a decision on it would also cover."""
        keys = self._by_holder[holder(case.character)] if case.character else ()
        return [self.cases[key] for key in keys if key != case.key]

    def has_twin(self, case: Case) -> bool:
        return case.character is not None and len(self._by_holder[holder(case.character)]) > 1

    def load(self, track: Track) -> None:
        """Goes on from where it was cancelled."""
        submissions = self._library.submissions
        keys = [key for key in submissions.holders(self.campaign.id) if key not in self.cases]
        for key in track(keys):
            try:
                *older, last = submissions.versions(self.campaign.id, key)
                self._judge(self._case(key, last.label, last.character, [each.character for each in older]))
            except LibraryError as error:
                self.cases[key] = Case(key, "A stored submission", remark=str(error))
        for path, cause in self.notes.unreadable.items():
            self.cases[path] = Case(path, Path(path).name, remark=cause)
        self.whole = all(key in self.cases for key in keys)

    def take_in(self, paths: Sequence[Path], intake: Intake, track: Track) -> None:
        for path, problem in track(list(find_characters(paths).items())):
            # A file's name can hold bytes that are not text.
            place = str(path.absolute()).encode(errors="replace").decode()
            try:
                if problem:
                    raise problem
                character, report = read_with_report(path)
            except FileProblem as unreadable:
                cause = unreadable.cause.encode(errors="replace").decode()
                self.notes.unreadable[place] = cause
                self.cases[place] = Case(place, Path(place).name, remark=cause)
                intake.outcomes["unreadable"] += 1
                intake.keys[place] = None
            else:
                if self.notes.unreadable.pop(place, None):
                    del self.cases[place]
                self._receive(character, Path(place).name, report, intake)
        self._seat(intake.newcomers)

    def take_over(self, other: "Docket", intake: Intake, track: Track) -> None:
        """Copies the characters of another campaign's desk."""
        for case in track(list(other.cases.values())):
            if case.character:
                self._receive(case.character, case.label, other.notes.reports.get(case.key, []), intake)
        self._seat(intake.newcomers)

    def remove(self, keys: Sequence[str], track: Track) -> None:
        for key in track(keys):
            self._library.submissions.forget(self.campaign.id, key)
            if character := self.cases.pop(key).character:
                del self._by_holder[holder(character)][key]
            self.notes.party.discard(key)
            self.notes.reports.pop(key, None)
            self.notes.unreadable.pop(key, None)

    def establish(self) -> None:
        """Turns a draft into a campaign of the library, which another window may have done already."""
        campaigns = self._library.campaigns
        if self.draft and self.campaign.id not in (names := campaigns.names()):
            self.campaign = campaigns.save(replace(self.campaign, name=unused_name(names.values())))
        self.draft = False

    def decide(self, *decisions: Decision) -> None:
        """They are all on one character. Like a withdrawal, they count at once and wait for `save`."""
        self._rule(lambda now: reduce(Campaign.deciding, decisions, now), decisions[0])

    def withdraw(self, decision: Decision) -> None:
        self._rule(lambda now: now.withdrawing(decision), decision)

    def _rule(self, edit: Callable[[Campaign], Campaign], decision: Decision) -> None:
        self._unsaved.append(edit)
        self.campaign = edit(self.campaign)
        for key in list(self._by_holder[decision.character]):
            self._judge(self.cases[key])

    def _receive(self, character: Character, label: str, report: list[str], intake: Intake) -> None:
        rivals = [self.cases[key] for key in self._by_holder.get(holder(character), ())]
        if same := next((case for case in rivals if case.character == character), None):
            intake.outcomes["unchanged"] += 1
            intake.keys[same.key] = None
            return
        # Under another name and from another file, or twice in one batch, it may be another character.
        free = [case for case in rivals if case.key not in intake.keys]
        tests: tuple[Callable[[Case], bool], ...] = (
            lambda case: case.label == label,
            lambda case: case.title == character.title,
        )
        former = next((case for test in tests for case in free if test(case)), None)
        key = former.key if former else str(uuid4())
        self._library.submissions.keep(self.campaign.id, key, character, label)
        older = [each for each in (former.approved, former.character) if each] if former else []
        self._judge(self._case(key, label, character, older))
        self.notes.reports.pop(key, None)
        if report:
            self.notes.reports[key] = report
        intake.outcomes["resubmitted" if former else "new"] += 1
        intake.keys[key] = None
        if not rivals:
            intake.newcomers.append(key)

    def _case(self, key: str, label: str, character: Character, older: list[Character]) -> Case:
        legal = (each for each in reversed(older) if evaluate(each, self.campaign).verdict is Verdict.LEGAL)
        approved = next(legal, None) if character.awards else None
        return Case(key, label, character, older[-1] if older else None, approved=approved)

    def _seat(self, newcomers: list[str]) -> None:
        if len(self.notes.party) + len(self.notes.guests) + len(newcomers) <= LARGEST_TABLE:
            self.notes.party.update(newcomers)

    def _judge(self, case: Case) -> None:
        assert case.character
        now = evaluate(case.character, self.campaign)
        self.cases[case.key] = replace(
            case,
            verdict=now.verdict,
            remark=tally(now),
            spent=now.ledger.spent,
            budget=now.ledger.budget,
            lapsed=tuple(lapsed(evaluate(case.earlier, self.campaign), now)) if case.earlier else (),
            borrowed=_borrowed(now),
        )
        self._by_holder.setdefault(holder(case.character), {})[case.key] = None


def _borrowed(now: Evaluation) -> tuple[Decision, ...]:
    decisions = now.campaign.decisions_for(holder(now.character))
    used = (decisions.get(seal(now, finding)) for finding in now.findings if finding.approved)
    return tuple(each for each in used if each and each.name not in ("", now.character.title))
