"""The steps of one attack, as a table. All text is escaped here."""

from collections.abc import Iterable
from html import escape

from tangent_builder.combat.resolution.account import AccountLine
from tangent_builder.ui.shared.details import Details, DetailsView


class AccountView(DetailsView):
    def __init__(self) -> None:
        super().__init__("Account of the attack")

    def show_account(
        self, verdict: str, steps: Iterable[AccountLine], effects: Iterable[AccountLine] = ()
    ) -> None:
        details = Details(verdict)
        for heading, lines in (("Step by step", steps), ("Aftermath", effects)):
            if rows := "".join(map(_row, lines)):
                details.heading(heading)
                details.html += f'<table width="100%" cellspacing=0 cellpadding=0>{rows}</table>'
        self.show_details("account", details)


def _row(line: AccountLine) -> str:
    value = "" if line.value is None else line.value
    return (
        f"<tr><td class=muted width=140>{escape(line.label)}</td>"
        f"<td width=44 align=right><b>{value}</b>&nbsp;&nbsp;</td><td>{escape(line.text)}</td></tr>"
    )
