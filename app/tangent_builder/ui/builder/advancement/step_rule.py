"""Warns of the one-step rule before it is broken."""

from tangent_builder.campaign.findings import Code
from tangent_builder.character.edits import Edit, put
from tangent_builder.character.model import MAX_NUMBER
from tangent_builder.planning.offers import Offer
from tangent_builder.rulebook.places import Place
from tangent_builder.rules.build.holdings import Stack
from tangent_builder.rules.judge.awards import steps_too_fast
from tangent_builder.ui.kit.inputs import Stepper
from tangent_builder.ui.shared.editor import Editor

MARK = "↑"
RAISED = "Raised with this award; more must wait for the next"
NO_STEP = "An award of no points gives no step"


def is_used_up(editor: Editor, place: Place, raise_again: Edit) -> bool:
    """Whether the score at `place` has risen as far as this award allows."""
    return bool(editor.stage) and any(
        finding.place == place for finding in steps_too_fast(editor.preview(raise_again).after)
    )


def show_score(
    editor: Editor, stepper: Stepper, place: Place, bought: int, ceiling: int = MAX_NUMBER, given: int = 0
) -> bool:
    """Stops the stepper once this award's step is used, and says if it is. `given` ranks are not bought."""
    used_up = is_used_up(editor, place, put(place, min(bought + 1, MAX_NUMBER)))
    stepper.ceiling = given + bought if used_up else ceiling
    stepper.show_value(given + bought)
    stepper.more.setToolTip((RAISED if editor.evaluation.award_step else NO_STEP) if used_up else "")
    return used_up


def is_rank_used_up(editor: Editor, stack: Stack) -> bool:
    """The same for a ranked feature, trait or augmentation."""
    first = stack.first
    if not (editor.stage and stack.bought and first.entry.repeat.ranked):
        return False
    offer = Offer(editor.evaluation, first.entry, first.step, first.source.partition(".")[2], first.location)
    return any(fault.code == Code.AWARD_STEP for fault in editor.preview(offer.take(first.picks)).new_faults)
