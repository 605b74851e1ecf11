"""The characters on one campaign's desk. It touches no widget, so its long jobs can run on a thread."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import reduce
from itertools import islice
from pathlib import Path
from typing import Protocol, TypeVar
from uuid import uuid4

from tangent_builder.campaign.campaign import Campaign, Decision
from tangent_builder.campaign.findings import Finding, Verdict
from tangent_builder.campaign.homebrew import carry
from tangent_builder.campaign.naming import unused_name
from tangent_builder.character.model import Character
from tangent_builder.exchange.import_report import ImportReport
from tangent_builder.exchange.readings import Reading, find_files, read_file
from tangent_builder.library.errors import LibraryError
from tangent_builder.library.store import Library
from tangent_builder.reports.reply import lapsed, tally
from tangent_builder.rules import Evaluation, evaluate
from tangent_builder.rules.approvals import decision_on, holder, is_stranger, seal
from tangent_builder.rules.review.acceptance import (
    ReviewStatus,
    accepting,
    noting,
    remarking,
    reopening,
    sending_back,
    standing_note,
    status_of,
    version_of,
)
from tangent_builder.rules.review.lines import CharacterLine
from tangent_builder.text import either

from .campaign_work import adopt_prepared
from .desk import DeskNotes, comment_key
from .submissions import Submission, Submissions

T = TypeVar("T")
# Newcomers join the party by themselves while it stays a size that could sit at one table.
LARGEST_TABLE = 12
_NOTE = "note"
"""In place of a seal, for the note on a version that waits."""


class Progress(Protocol):
    """Goes through the items, counting them off, and stops early if the job is cancelled."""

    def __call__(self, items: Sequence[T], /) -> Iterator[T]: ...


@dataclass(frozen=True)
class QueueRow:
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
    written: float = 0
    """The date of its file, if that is known."""
    borrowed: tuple[Decision, ...] = ()
    """The approvals that count for it, but were given under another name. Anyone can copy an id."""
    status: ReviewStatus | None = None

    @property
    def waits(self) -> bool:
        """Whether it waits for the GM. A new rule or a veto can put an accepted one in doubt again."""
        in_doubt = self.status is ReviewStatus.ACCEPTED and self.verdict is not Verdict.LEGAL
        return in_doubt or bool(self.status and self.status.waits)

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
    older: dict[str, Reading] = field(default_factory=dict)
    """By row, a file that is kept as an earlier version until the GM says otherwise."""
    skipped: list[str] = field(default_factory=list)


class SubmissionQueue:
    def __init__(self, library: Library, campaign: Campaign, *, draft: bool) -> None:
        """A draft is the core game, under the id that the first decision will save it with."""
        self._library, self.campaign, self.draft = library, campaign, draft
        self._desk, self._submissions = DeskNotes(library.database), Submissions(library.database)
        self.notes = self._desk.load(campaign.id)
        self.cases: dict[str, QueueRow] = {}
        self.whole = False
        """Whether every stored submission has been judged."""
        self._by_holder: dict[str, dict[str, None]] = {}
        self._unsaved: list[Callable[[Campaign], Campaign]] = []

    def save(self) -> bool:
        """Whether it saved any decision. What fails to be saved waits for the next call."""
        self._desk.save(self.campaign.id, self.notes)
        if not self._unsaved:
            return False
        self.establish()
        shown = self.campaign
        self.campaign = self._library.campaigns.change(
            shown.id, lambda stored: reduce(lambda now, edit: edit(now), self._unsaved, stored)
        )
        self._unsaved.clear()
        if self.campaign != shown:  # It was changed elsewhere too.
            self._judge_again()
        return True

    def twins(self, case: QueueRow) -> list[QueueRow]:
        """The other files with this one's id, whom a decision on it would also cover."""
        keys = self._by_holder[holder(case.character)] if case.character else ()
        return [self.cases[key] for key in keys if key != case.key]

    def member(self, key: str, *, guest: bool) -> tuple[Character, Campaign] | None:
        """With its rules. One from the library is judged, as everywhere, by the campaign that it is in."""
        if not guest:
            character = self.cases[key].character
            return (character, self.campaign) if character else None
        own = self._library.campaign_for(key)
        # A desk with no campaign yet has the core rules, under an id of its own.
        return carry(own)(self._library.look_at(key)), self.campaign if self.draft and not own.id else own

    def members(self) -> Iterator[tuple[str, Character, Campaign]]:
        """The party by key, with those from the library."""
        for key in (*self.notes.party & self.cases.keys(), *self.notes.guests):
            with suppress(LibraryError):  # The party's own tab says which cannot be read.
                if found := self.member(key, guest=key not in self.cases):
                    yield key, *found

    def has_twin(self, case: QueueRow) -> bool:
        return case.character is not None and len(self._by_holder[holder(case.character)]) > 1

    def load(self, track: Progress) -> None:
        """Goes on from where it was cancelled."""
        keys = [key for key in self._submissions.holders(self.campaign.id) if key not in self.cases]
        for key in track(keys):
            try:
                self._show_current(key)
            except LibraryError as error:
                self.cases[key] = QueueRow(key, "A stored submission", remark=str(error))
        for path, cause in self.notes.unreadable.items():
            self.cases[path] = QueueRow(path, Path(path).name, remark=cause)
        self.whole = all(key in self.cases for key in keys)

    def take_in(self, paths: Sequence[Path], intake: Intake, track: Progress) -> None:
        for found in track(find_files(path.absolute() for path in paths)):
            for reading in read_file(found):
                # A file's name can hold bytes that are not text.
                place, cause = (
                    each.encode(errors="replace").decode() for each in (reading.source, reading.cause)
                )
                if reading.skipped:
                    intake.skipped.append(f"{place}: {cause}")
                elif not reading.character:
                    self.notes.unreadable[place] = cause
                    self.cases[place] = QueueRow(place, Path(place).name, remark=cause)
                    intake.outcomes["unreadable"] += 1
                    intake.keys[place] = None
                else:
                    for mended in (place, str(found.path)):
                        if mended not in intake.keys and mended in self.notes.unreadable:
                            del self.cases[mended], self.notes.unreadable[mended]
                    self._receive(replace(reading, source=Path(place).name), intake)
        # An old file that lies in a folder beside the present one asks nothing.
        intake.older = {key: reading for key, reading in intake.older.items() if key not in intake.keys}
        self._seat(intake.newcomers)

    def versions(self, key: str) -> list[Submission]:
        return self._submissions.versions(self.campaign.id, key)

    def last_approved(self, case: QueueRow) -> Character | None:
        """For a character with awards, the last earlier version that is legal."""
        if not (case.character and case.character.awards):
            return None
        older = islice(self._submissions.newest_first(self.campaign.id, case.key), 1, None)
        return next(
            (
                each.character
                for each in older
                if evaluate(each.character, self.campaign).verdict is Verdict.LEGAL
            ),
            None,
        )

    def last_accepted(self, case: QueueRow) -> Character | None:
        """The version that the GM accepted, if this row has had it."""
        if not (
            case.character and (mark := self.campaign.review_of(holder(case.character)).accepted_version)
        ):
            return None
        kept = self._submissions.newest_first(self.campaign.id, case.key)
        return next((each.character for each in kept if version_of(each.character) == mark), None)

    def use_version(self, key: str, character: Character, label: str) -> None:
        """Makes a version that is kept the one on the desk. The others stay."""
        self._submissions.keep(self.campaign.id, key, character, label)
        self.notes.reports.pop(key, None)
        self._show_current(key)

    def findings(self, evaluation: Evaluation) -> list[Finding]:
        """With the comments that wait for a decision."""
        whose, comments = holder(evaluation.character), self.notes.comments
        return [
            each._replace(comment=comments.get(comment_key(whose, seal(evaluation, each)), ""))
            if comments and each.negotiable and each.approved is None
            else each
            for each in evaluation.findings
        ]

    def comment(self, decision: Decision) -> None:
        """Keeps its comment, and decides nothing."""
        self.notes.comments.pop(key := comment_key(decision.character, decision.seal), None)
        if decision.comment:
            self.notes.comments[key] = decision.comment

    def take_over(self, other: "SubmissionQueue", intake: Intake, track: Progress) -> None:
        """Copies the characters of another campaign's desk."""
        for case in track(list(other.cases.values())):
            if case.character:
                self._receive(
                    Reading(
                        case.label,
                        case.character,
                        ImportReport(changes=other.notes.reports.get(case.key, [])),
                        case.written,
                    ),
                    intake,
                )
        self._seat(intake.newcomers)

    def remove(self, keys: Sequence[str], track: Progress) -> None:
        for key in track(keys):
            self._submissions.forget(self.campaign.id, key)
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
            if not names:  # What was prepared for this party goes with it.
                adopt_prepared(self._library.database, self.campaign.id)
        self.draft = False

    def decide(self, *decisions: Decision) -> None:
        """They are all on one character. Like a withdrawal, they count at once and wait for `save`."""
        for each in decisions:
            self.notes.comments.pop(comment_key(each.character, each.seal), None)
        self._rule(lambda now: reduce(Campaign.deciding, decisions, now), decisions[0].character)

    def withdraw(self, decision: Decision) -> None:
        self.comment(decision)
        self._rule(lambda now: now.withdrawing(decision), decision.character)

    def note(self, record: Character) -> str:
        """For the player: the one that was sent with this version, or else what is typed so far."""
        return standing_note(record, self.campaign) or self.notes.comments.get(_note_key(record), "")

    def write_note(self, record: Character, note: str) -> None:
        self.notes.comments.pop(_note_key(record), None)
        if not status_of(record, self.campaign).waits:
            self._rule(lambda now: noting(record, now, note), holder(record))
        elif note:
            self.notes.comments[_note_key(record)] = note

    def accept(self, record: Character) -> Callable[[], None]:
        """Returns what takes it back. One that has `obstacles` stays illegal."""
        evaluation, note, undo = evaluate(record, self.campaign), self.note(record), self._undoing(record)
        commented = [
            decision_on(evaluation, each, True, each.comment)
            for each in self.findings(evaluation)
            if each.negotiable and each.approved is None and each.comment
        ]
        self.notes.comments.pop(_note_key(record), None)
        self._rule(lambda now: accepting(evaluation, now, note), holder(record))
        if commented:
            self.decide(*commented)
        return undo

    def send_back(self, record: Character) -> Callable[[], None]:
        """Returns what takes it back."""
        note, undo = self.note(record), self._undoing(record)
        self.notes.comments.pop(_note_key(record), None)
        self._rule(lambda now: sending_back(record, now, note), holder(record))
        return undo

    def unlock(self, record: Character) -> Callable[[], None]:
        """Returns what takes it back."""
        undo = self._undoing(record)
        self._rule(lambda now: reopening(record, now), holder(record))
        return undo

    def remark(self, record: Character, line: CharacterLine, veto: bool, comment: str) -> None:
        self._rule(lambda now: remarking(record, now, line, veto=veto, comment=comment), holder(record))

    def _undoing(self, record: Character) -> Callable[[], None]:
        """What puts the review, its note and the open findings back as they are now."""
        whose, note, evaluation = holder(record), self.note(record), evaluate(record, self.campaign)
        review = self.campaign.review_of(whose)
        undecided = [
            decision_on(evaluation, each, True, each.comment)
            for each in self.findings(evaluation)
            if each.negotiable and each.approved is None
        ]

        def restored(now: Campaign) -> Campaign:
            kept = review.model_copy(update={"remarks": now.review_of(whose).remarks})
            return reduce(Campaign.withdrawing, undecided, now.reviewing(kept))

        def undo() -> None:
            self._rule(restored, whose)
            self.write_note(record, note)
            for each in undecided:
                self.comment(each)

        return undo

    def change(self, edit: Callable[[Campaign], Campaign]) -> None:
        """Changes the rules. Like a decision, it counts at once and waits for `save`."""
        self.campaign = edit(self.campaign)
        self._unsaved.append(edit)
        self._judge_again()

    def _judge_again(self) -> None:
        for case in [case for case in self.cases.values() if case.character]:
            self._judge(case)

    def _rule(self, edit: Callable[[Campaign], Campaign], whose: str) -> None:
        self._unsaved.append(edit)
        self.campaign = edit(self.campaign)
        for key in list(self._by_holder[whose]):
            self._judge(self.cases[key])

    def _receive(self, reading: Reading, intake: Intake) -> None:
        assert reading.character
        character, label = reading.character, reading.source
        rivals = [self.cases[key] for key in self._by_holder.get(holder(character), ())]
        if same := next((case for case in rivals if _same(case.character, character)), None):
            intake.outcomes["unchanged"] += 1
            intake.keys[same.key] = None
            return
        kin = [case for case in rivals if case.character and not is_stranger(character, case.character)]
        seen = (
            c for c in kin if c.earlier and any(_same(v.character, character) for v in self.versions(c.key))
        )
        # Under another name and from another file, or twice in one batch, it may be another character.
        free = [case for case in kin if case.key not in intake.keys]
        alike = [c for c in free if c.label == label] or [c for c in free if c.title == character.title]
        known = next(seen, None)
        former = known or next(iter(alike), None)
        key = former.key if former else str(uuid4())
        is_older = bool(known or (former and _looks_older(reading, former)))
        self._submissions.keep(self.campaign.id, key, character, label, reading.written, current=not is_older)
        self._show_current(key)
        intake.outcomes["older" if is_older else "resubmitted" if former else "new"] += 1
        if is_older:
            intake.older[key] = reading
            return
        self.notes.reports.pop(key, None)
        if reading.report.lines:
            self.notes.reports[key] = reading.report.lines
        intake.keys[key] = None
        if not kin:
            intake.newcomers.append(key)

    def _show_current(self, key: str) -> None:
        last, *older = islice(self._submissions.newest_first(self.campaign.id, key), 2)
        earlier = older[0].character if older else None
        self._judge(QueueRow(key, last.label, last.character, earlier, written=last.written))

    def _seat(self, newcomers: list[str]) -> None:
        if len(self.notes.party) + len(self.notes.guests) + len(newcomers) <= LARGEST_TABLE:
            self.notes.party.update(newcomers)

    def _judge(self, case: QueueRow) -> None:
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
            status=status_of(case.character, self.campaign),
        )
        self._by_holder.setdefault(holder(case.character), {})[case.key] = None


def _note_key(record: Character) -> str:
    return comment_key(holder(record), _NOTE)


def _same(one: Character | None, other: Character) -> bool:
    return one is not None and one.without_campaign() == other.without_campaign()


def _looks_older(reading: Reading, case: QueueRow) -> bool:
    assert reading.character and case.character
    more_awards = len(reading.character.awards) - len(case.character.awards)
    return more_awards < 0 or (not more_awards and 0 < reading.written < case.written)


def _borrowed(now: Evaluation) -> tuple[Decision, ...]:
    decisions = now.campaign.decisions_for(holder(now.character))
    used = (decisions.get(seal(now, finding)) for finding in now.findings if finding.approved)
    return tuple(each for each in used if each and each.name not in ("", now.character.title))
