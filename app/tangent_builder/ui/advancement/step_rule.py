"""Warns of the one-step rule before it is broken."""

from ...rules.edits import Edit, Place
from ..editor import Editor

MARK = "↑"
RAISED = "Raised with this award; more must wait for the next"


def is_used_up(editor: Editor, place: Place, raise_again: Edit) -> bool:
    """Whether the score at `place` has risen as far as this award allows."""
    return bool(editor.stage) and any(
        finding.code == "award-step" and finding.place == place
        for finding in editor.preview(raise_again).after.own_findings
    )
