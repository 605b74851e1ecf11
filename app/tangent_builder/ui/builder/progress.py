"""How far each step has come, and where Next leads."""

from collections.abc import Collection, Mapping
from typing import NamedTuple

from tangent_builder.campaign.findings import Code, Finding
from tangent_builder.character.model import BACKGROUNDS
from tangent_builder.reports.checklist import Urgency, is_background_to_choose, urgency_of
from tangent_builder.rules import Evaluation
from tangent_builder.rules.companions.budget import entries_bringing
from tangent_builder.text import counted

from .step_list import STEPS
from .steps.base import PageId, page_of

_FINDINGS_IN_WORDS = 5
# The parts of a character that show a step to be begun.
_FILLED_IN: dict[PageId, tuple[str, ...]] = {
    "concept": ("name",),
    "technology": ("species",),
    "abilities": ("abilities", "checks"),
    "disadvantages": ("disadvantages",),
    "features": ("features",),
    "powers": ("invocations", "special_abilities"),
    "augmentations": ("augmentations",),
    "property": ("items",),
    "companions": ("companions",),
    "person": ("appearance", "personality", "flaws", "bonds", "backstory", "portrait"),
}


class StepProgress(NamedTuple):
    urgency: Urgency | None = None
    """That of its most pressing finding. Advice does not count."""
    wants_work: bool = False
    """What only waits for the GM does not."""
    begun: bool = False
    choice: str = ""
    figure: str = ""
    """The BP that it costs or gives."""
    words: str = ""
    """All of this, said in full."""

    @property
    def done(self) -> bool:
        return self.begun and not self.urgency


def progress_of(evaluation: Evaluation) -> dict[PageId, StepProgress]:
    by_page: dict[PageId, list[Finding]] = {step.id: [] for step in STEPS}
    for finding in evaluation.findings:
        if finding.code is not Code.UNSPENT:  # BP may be kept, and the side bar counts them.
            by_page[page_of(finding)].append(finding)
    by_page["companions"] += _about_what_brings_companions(evaluation)
    return {step: _progress(evaluation, step, findings) for step, findings in by_page.items()}


def open_pick(evaluation: Evaluation, step: PageId, seen: Collection[object]) -> Finding | None:
    """What a chosen background still offers, behind its tabs. `seen` holds the first keys of places."""
    if step not in BACKGROUNDS:
        return None
    # In the order of the tabs.
    for finding in sorted(evaluation.findings, key=lambda each: each.place[:1] == ("traits",)):
        is_here = finding.step == step and finding.stage is None and finding.place[0] not in seen
        if is_here and urgency_of(finding) is Urgency.TO_DO and not is_background_to_choose(finding):
            return finding
    return None


def next_step(progress: Mapping[PageId, StepProgress], step: PageId) -> PageId | None:
    """The next that is open, as far as the review. From there, back to what still wants work."""
    order = list(progress)
    review, here = order.index("review"), order.index(step)
    if here < review:
        ahead = order[here + 1 : review]
        return next(
            (each for each in ahead if progress[each].wants_work or not progress[each].begun), "review"
        )
    return next((each for each in order[:review] if progress[each].wants_work), None) or next(
        iter(order[here + 1 :]), None
    )


def _about_what_brings_companions(evaluation: Evaluation) -> list[Finding]:
    """A companion is no more settled than the feature that brings it."""
    kinds = {companion.kind for companion in evaluation.character.companions}
    bringers = {
        stack.first.entry.id for kind in kinds for stack in entries_bringing(evaluation.profile, kind)
    }
    return (
        [each for each in evaluation.faults if each.subject in bringers and each.step != "companions"]
        if bringers
        else []
    )


def _progress(evaluation: Evaluation, step: PageId, findings: list[Finding]) -> StepProgress:
    found = set(map(urgency_of, findings)) - {Urgency.ADVICE}
    urgency = next((each for each in Urgency if each in found), None)
    character, choice = evaluation.character, _choice(evaluation, step)
    figure, cost = _points(evaluation, step)
    begun = bool(choice or figure) or any(getattr(character, key) for key in _FILLED_IN.get(step, ()))
    if step == "skills":
        begun = begun or any(vars(character.skills).values())
    lines = [choice, cost, *(finding.message for finding in findings[:_FINDINGS_IN_WORDS])]
    if begun and not urgency:
        lines.append("Nothing is left open.")
    return StepProgress(
        urgency, bool(found - {Urgency.APPROVAL}), begun, choice, figure, "\n".join(filter(None, lines))
    )


def _choice(evaluation: Evaluation, step: PageId) -> str:
    if step == "companions":
        return ", ".join(companion.title for companion in evaluation.character.companions)
    return next((entry.name for kind, entry in evaluation.build.backgrounds.items() if kind == step), "")


def _points(evaluation: Evaluation, step: PageId) -> tuple[str, str]:
    """The step's figure, and the same in words."""
    if step == "advancement":
        awarded = sum(line.bp for line in evaluation.ledger.income if line.category == "awards")
        return (f"{awarded:+d}", f"{counted(awarded, 'point')} awarded.") if awarded else ("", "")
    spent = evaluation.ledger.spent_in(step)
    # The ledger files the starting budget under the first step and awards under the review.
    gained = 0 if step in ("concept", "review") else evaluation.ledger.gained_in(step)
    parts = [(str(spent), f"Costs {spent} BP.")] if spent else []
    parts += [(f"{gained:+d}", f"Gives {gained} BP.")] if gained else []
    return " / ".join(figure for figure, _ in parts), " ".join(words for _, words in parts)
