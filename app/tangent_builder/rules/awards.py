"""A record's awards: edits to them, and their history. Awards are numbered from 1; creation is 0."""

from typing import NamedTuple
from weakref import WeakKeyDictionary

from tangent_builder.campaign.campaign import Campaign
from tangent_builder.campaign.findings import Code, Finding, Severity
from tangent_builder.character.advancement import builds, rebased, stage_at
from tangent_builder.character.edits import Edit, append, put
from tangent_builder.character.model import MAX_LINE, Award, Character
from tangent_builder.rulebook.rulebook import Rulebook
from tangent_builder.rulebook.schema.basics import AwardKind

from .costs.purchases import Purchase, purchases, stage_cost
from .evaluation import Evaluation, as_of


class AwardEntry(NamedTuple):
    number: int
    date: str
    points: int
    """For creation, its whole budget."""
    reason: str
    purchases: tuple[Purchase, ...]
    spent: int
    balance: int
    faults: tuple[Finding, ...]
    """Those that arose at this stage, but for the wait for the GM's confirmation."""
    confirmed: bool | None
    """The GM's decision on the award, if there is one."""

    @property
    def title(self) -> str:
        return f"Award {self.number}" if self.number else "Creation"


_entries: WeakKeyDictionary[Evaluation, AwardEntry] = WeakKeyDictionary()
"""An edit leaves the earlier stages as they were."""


def presets(book: Rulebook) -> tuple[AwardKind, ...]:
    return book.numbers.award_kinds


def add_award(points: int, date: str = "", reason: str = "", revival: int = 0) -> Edit:
    """A file holds at most MAX_AWARDS."""
    return append("awards", Award(points=points, date=date, reason=reason, revival=revival))


def less_revival(earned: int, reason: str, owed: int) -> tuple[int, str, int]:
    """The points that are left, the reason with a note of that, and what was paid (P4)."""
    if paid := min(max(earned, 0), owed):
        note = f"{earned} earned, less {paid} for revival"
        reason = "; ".join(filter(None, (reason[: MAX_LINE - len(note) - 2], note)))
    return earned - paid, reason, paid


def correct_award(number: int, points: int, date: str, reason: str) -> Edit:
    """Keeps what was bought with it."""

    def edit(record: Character) -> Character:
        award = record.awards[number - 1].model_copy(
            update={"points": points, "date": date, "reason": reason}
        )
        return put(("awards", number - 1), award)(record)

    return edit


def heir_of(record: Character, number: int) -> int:
    """The stage that takes over a removed award's purchases: the next, or for the last the one before."""
    return number + 1 if number < len(record.awards) else number - 1


def remove_award(number: int, *, keep_purchases: bool = True) -> Edit:
    """What it bought passes to `heir_of`, and is judged there, unless it is given up too."""

    def edit(record: Character) -> Character:
        rest = put(("awards", number - 1), None)(record)
        if not keep_purchases:
            *_, without, had = builds(record, number)
            awards = rebased(record.awards[number:], had, without)
            return put(("awards",), (*record.awards[: number - 1], *awards))(record)
        heir = heir_of(record, number)
        _, stage = stage_at(rest, min(heir, number))
        return stage.record_with(builds(record, max(heir, number))[-1])

    return edit


def history(record: Character, campaign: Campaign) -> list[AwardEntry]:
    """Creation, then each award."""
    return history_of(as_of(record, campaign, len(record.awards)))


def history_of(evaluation: Evaluation) -> list[AwardEntry]:
    """Up to the stage that was evaluated."""
    # The whole file's keys are judged once, at the last stage.
    keys: dict[int, list[Finding]] = {}
    for finding in evaluation.own_findings:
        if finding.code == Code.UNKNOWN_KEY:
            in_award = finding.place[0] == "awards"
            keys.setdefault(int(finding.place[1]) + 1 if in_award else 0, []).append(finding)
    entries = []
    for number, then in enumerate((*evaluation.past, evaluation)):
        if then not in _entries:
            _entries[then] = _entry(number, then)
        entry = _entries[then]
        entries.append(entry._replace(faults=(*entry.faults, *keys[number])) if number in keys else entry)
    return entries


def confirmations(evaluation: Evaluation) -> list[Finding]:
    """One finding for each award, on which the GM decides."""
    return [finding for finding in evaluation.findings if finding.confirms_award]


def _entry(number: int, then: Evaluation) -> AwardEntry:
    ledger, stage, before = then.ledger, then.rules.stage, then.previous
    old = {before.topic(finding) for finding in before.own_findings} if before else set()
    faults = tuple(
        finding
        for finding in then.own_findings
        if finding.severity is not Severity.NOTE
        and finding.code != Code.UNKNOWN_KEY
        and not (finding.confirms_award and finding.approved is None)
        and (finding.of_one_stage or then.topic(finding) not in old)
    )
    if not (stage and number):
        bought = tuple(Purchase(line.label, line.bp) for line in ledger.lines)
        return AwardEntry(0, "", ledger.budget, "", bought, ledger.spent, ledger.left, faults, None)
    award, bought = stage.award, tuple(purchases(then))
    confirmed = next(finding.approved for finding in then.own_findings if finding.confirms_award)
    return AwardEntry(
        number,
        award.date,
        award.points,
        award.reason,
        bought,
        stage_cost(then),
        ledger.left,
        faults,
        confirmed,
    )
