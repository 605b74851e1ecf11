"""Which of a character's numbers rest on something that is illegal, refused or not approved yet."""

from collections.abc import Callable, Iterable, Iterator, Mapping

from tangent_builder.campaign.findings import Finding, Severity
from tangent_builder.character.edits import remove
from tangent_builder.character.model import POOLS
from tangent_builder.rulebook.places import Place
from tangent_builder.rules import Evaluation
from tangent_builder.rules.judge.limits import PEAKS
from tangent_builder.rules.review.lines import lines_of

_GRAVEST_FIRST = (Severity.ILLEGAL, Severity.APPROVAL)


def gravest(findings: Iterable[Finding]) -> Severity | None:
    """None if they are all notes."""
    found = {finding.severity for finding in findings}
    return next((severity for severity in _GRAVEST_FIRST if severity in found), None)


def resting_on_faults(
    evaluation: Evaluation,
    numbers: Callable[[Evaluation], Mapping[str, object]],
    shown_as: Mapping[str, str],
) -> dict[str, Severity]:
    """A number rests on a thing if it would be another without it.

    A fault of the whole, such as too many BP spent, is in no one number. `shown_as` gives the key of each
    of C20's measures that has another among the numbers.
    """
    stages, found = (*evaluation.past, evaluation), dict[str, Severity]()
    for severity in _GRAVEST_FIRST:
        faults = [each for each in evaluation.faults if each.severity is severity]
        measures = [str(each.place[1]) for each in faults if each.place[:1] == (PEAKS,)]
        keys = [shown_as.get(measure, measure) for measure in measures]
        awards = {int(each.place[1]) + 1 for each in faults if each.confirms_award}
        pairs = [(stages[number], stages[number - 1]) for number in awards]
        if places := {place for each in faults for place in _places(evaluation, each)}:
            pairs.append((evaluation, evaluation.of(remove(*places)(evaluation.character))))
        for pair in pairs:
            with_it, without = map(numbers, pair)
            keys += [key for key, value in with_it.items() if value != without.get(key)]
        found = dict.fromkeys(keys, severity) | found
    return found


def _places(evaluation: Evaluation, fault: Finding) -> Iterator[Place]:
    """Where the thing that it is about stands now. An earlier stage may have had it elsewhere."""
    then = evaluation if fault.stage is None else evaluation.past[fault.stage]
    held = _held(then)
    keys = {key for key, places in held.items() if any(fault.place[: len(at)] == at for at in places)}
    if fault.place[:1] == ("homebrew",):
        build, entry = evaluation.build, fault.subject
        keys |= {stack.key for stack in build.stacks if stack.first.entry.id == entry}
        keys |= {owned.key for owned in build.possessions if owned.item.id == entry}
        keys |= {key for key in held if key.partition(".")[2] == entry}
    now = held if then is evaluation else _held(evaluation)
    return (place for key in keys for place in now.get(key, ()))


def _held(evaluation: Evaluation) -> dict[str, list[Place]]:
    """By the key of each line, every place that gives it."""
    found = {line.key: [line.place] for line in lines_of(evaluation)}
    skills = evaluation.character.skills
    for key, (place,) in found.items():
        if place[0] == "skills":
            found[key] = [("skills", pool, place[2]) for pool in POOLS if place[2] in skills.of(pool)]
    for stack in evaluation.build.stacks:
        if stack.key in found:
            found[stack.key] = [holding.place for holding in stack.holdings]
    return found
