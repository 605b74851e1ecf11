"""Traits, features and disadvantages, to read."""

from html import escape

from tangent_builder.rules import Evaluation
from tangent_builder.ui.shared.details import Details, DetailsView

_TITLES = {"trait": "Traits", "feature": "Features", "part": "Parts", "disadvantage": "Disadvantages"}


def perks_view(evaluation: Evaluation) -> DetailsView:
    details, view = Details(), DetailsView("Traits and features")
    stacks = sorted(evaluation.profile.stacks, key=lambda stack: stack.label.casefold())
    if numbers := [each for each in evaluation.extras if each.kind in ("immunity", "sense", "figure")]:
        details.facts(((each.name, each.text) for each in numbers), "Immunities, senses and other numbers")
    for kind, title in _TITLES.items():
        if held := [stack for stack in stacks if stack.first.kind == kind]:
            details.heading(title)
        for stack in held:
            entry, level = stack.first.entry, stack.first.level
            summary = " ".join(filter(None, (entry.summary, level.summary if level else "")))
            details.html += f"<p><b>{escape(stack.label)}</b>&nbsp; {escape(summary)}</p>"
    if not details.html:
        details.text("No traits, features or disadvantages.", "muted")
    view.show_details("perks", details)
    return view
