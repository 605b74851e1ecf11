"""The steps of one attack, as a chain and as a table. All text is escaped here."""

from collections.abc import Iterable
from html import escape

from tangent_builder.combat.resolution.account import Account, AccountLine
from tangent_builder.ui.shared.details import Details, DetailsView


class AccountView(DetailsView):
    def __init__(self) -> None:
        super().__init__("Account of the attack")

    def show_account(self, verdict: str, steps: Iterable[AccountLine]) -> None:
        details = Details(verdict)
        _table(details, "Step by step", map(_row, steps))
        self.show_details("account", details)

    def show_attack(self, account: Account, effects: Iterable[AccountLine]) -> None:
        details, layers = Details(), account.after_blow()
        if account.hit:
            details.html += _chain(account)
        rolls = account.lines[: len(account.lines) - len(layers)]
        _table(details, "Aftermath", map(_row, effects))
        _table(details, "Step by step", [*map(_row, rolls), *map(_layer_row, layers)])
        self.show_details("account", details)


def _chain(account: Account) -> str:
    """Such as 29 → -19 Defense score → -10 Force field → 0. A line never breaks within a link."""
    links = [
        f"<span class={'bad' if change > 0 else 'accent'}><b>{change:+}</b></span>&nbsp;"
        + escape(label).replace(" ", "&nbsp;")
        for label, change in account.damage_steps()
    ]
    chain = " <span class=muted>→</span>&nbsp;".join(
        (f"<b>{account.blow}</b>", *links, f"<b>{account.damage}</b>")
    )
    return f'<p style="font-size: 16px">{chain}</p>'


def _table(details: Details, heading: str, rows: Iterable[str]) -> None:
    if body := "".join(rows):
        details.heading(heading)
        details.html += f'<table width="100%" cellspacing=0 cellpadding=0>{body}</table>'


def _row(line: AccountLine) -> str:
    return _cells(line.label, "" if line.value is None else str(line.value), escape(line.text))


def _layer_row(line: AccountLine) -> str:
    """What is left comes last: beside "Armor" it would pass for the armor's own number."""
    if line.value is None or line.key == "damage":
        return _row(line)
    return _cells(line.label, "", f"{escape(line.text)} <span class=muted>→&nbsp;{line.value}</span>")


def _cells(label: str, number: str, markup: str) -> str:
    return (
        f"<tr><td class=muted width=104>{escape(label)}</td>"
        f"<td width=40 align=right><b>{number}</b>&nbsp;&nbsp;</td><td>{markup}</td></tr>"
    )
