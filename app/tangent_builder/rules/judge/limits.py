"""Standing out, and the limits that a campaign may put on it: ruling C20."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from tangent_builder.campaign.findings import Code, Finding, Fix, Step, removal
from tangent_builder.character.edits import put
from tangent_builder.rulebook.places import Place
from tangent_builder.rulebook.schema.basics import Limits
from tangent_builder.rulebook.schema.equipment import Device
from tangent_builder.text import either

from .common import numbers_of
from .peaks import MEASURES, Peak

if TYPE_CHECKING:
    from tangent_builder.rules.evaluation import Evaluation

CAP_NAMES = {"tech_level": "Tech Level", "item_cr": "CR"}
PEAKS = "stats"
"""How the place of a finding about a peak starts. Its measure follows."""


def judge(evaluation: Evaluation) -> Iterator[Finding]:
    """The character as it stands: what it could do at an earlier stage is no longer in play."""
    rules = evaluation.rules
    if rules.is_past:
        return
    yield from peaks_past_limits(evaluation)
    if rules.limits.tech_level is not None or rules.limits.item_cr is not None:
        yield from _tech_level(evaluation)
        yield from _devices(evaluation)


def peaks_past_limits(evaluation: Evaluation) -> Iterator[Finding]:
    for measure in MEASURES:
        most = getattr(evaluation.rules.limits, measure)
        if most is not None and (peak := evaluation.peaks.get(measure)) and peak.value > most:
            message = f"{_words(evaluation, peak)}. The campaign's limit is {peak.shown(most)}."
            place, basis = (PEAKS, measure), (float(peak.value),)
            yield Finding(
                Code.POWER_MAX, "review", place, message, None, measure, remedy="Lower it", basis=basis
            )


def outliers(evaluation: Evaluation) -> Iterator[Finding]:
    """One that is past the campaign's limit has been reported already."""
    for measure, peak in evaluation.peaks.items():
        usual, most = (
            getattr(evaluation.book.numbers.outliers, measure),
            getattr(evaluation.rules.limits, measure),
        )
        if peak.value > usual and (most is None or peak.value <= most):
            message = f"{_words(evaluation, peak)}. Above {peak.shown(usual)}, that stands out."
            yield Finding(Code.OUTLIER, "review", (PEAKS, measure), message, subject=measure)


def caps_passed(limits: Limits, cr: int | None, tech_level: int) -> list[tuple[str, int, int]]:
    """For a thing of this CR and Tech Level, each limit that it passes: its key, the value and the limit."""
    return [
        (key, value, most)
        for key, value, most in (
            ("tech_level", tech_level, limits.tech_level),
            ("item_cr", cr, limits.item_cr),
        )
        if value is not None and most is not None and value > most
    ]


def _words(evaluation: Evaluation, peak: Peak) -> str:
    stances = either((stance.name for stance in peak.profile.adding_stances), "and")
    needs = (
        stances and f"{stances} on",
        peak.profile.build is not evaluation.build and "what is carried equipped",
    )
    return peak.words + (f" (with {how})" if (how := ", and ".join(need for need in needs if need)) else "")


def _tech_level(evaluation: Evaluation) -> Iterator[Finding]:
    """Until a faction is chosen, the level is not settled."""
    level, most = evaluation.stat("tech_level"), evaluation.rules.limits.tech_level
    if most is None or level.number <= most or not evaluation.build.faction:
        return
    if (kept := evaluation.character.extra_tech_levels - (level.number - most)) >= 0:
        fix = Fix(f"Lower to {most}", put(("extra_tech_levels",), kept))
    else:
        fix = removal(("faction",), label="Choose another faction")
    message = f"{level.name} is {level.number}: {level.formula}. The campaign's limit is {most}."
    place, basis = ("extra_tech_levels",), (level.number,)
    yield Finding(Code.POWER_MAX, "technology", place, message, fix, remedy="Lower it", basis=basis)


def _devices(evaluation: Evaluation) -> Iterator[Finding]:
    """An augmentation that costs BP costs no money, so its CR does not count (C19)."""
    for owned in evaluation.build.possessions:
        if owned.is_present:
            passed = caps_passed(evaluation.rules.limits, owned.cr, owned.tech_level)
            yield from _past_caps(evaluation, passed, owned.label, owned.item, "property", [owned.place])
    for stack, entry, _ in evaluation.build.body.fittings:
        passed = caps_passed(evaluation.rules.limits, None if entry.bp else entry.cr, entry.tech_level)
        places = [holding.place for holding in stack.holdings]
        yield from _past_caps(evaluation, passed, stack.label, entry, "augmentations", places)


def _past_caps(
    evaluation: Evaluation,
    passed: list[tuple[str, int, int]],
    label: str,
    device: Device,
    step: Step,
    places: list[Place],
) -> Iterator[Finding]:
    for key, value, most in passed:
        message = f"{label} is {CAP_NAMES[key]} {value}, and the campaign's limit is {most}."
        message += numbers_of(evaluation.book, device)
        yield Finding(
            Code.POWER_MAX,
            step,
            places[-1],
            message,
            removal(*places),
            device.id,
            remedy="Give it up",
            basis=(key, value),
        )
