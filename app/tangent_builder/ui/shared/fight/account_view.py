"""The steps of one attack, as a chain and as a table. All text is escaped here."""

from collections.abc import Iterable, Sequence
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
        details = Details()
        if account.hit:
            details.html += _chain(account)
        _table(details, "Aftermath", map(_row, effects))
        _table(details, "Step by step", _steps(account))
        self.show_details("account", details)

    def show_attacks(self, attacks: Sequence[tuple[str, Account, Iterable[AccountLine]]]) -> None:
        """Each has a sentence, and its steps fold away under that."""
        details = Details()
        for number, (sentence, account, effects) in enumerate(attacks, 1):
            part = details.fold(f"{number}. {sentence}")
            if account.hit:
                part.html += _chain(account)
            _table(part, "", [*_steps(account), *map(_row, effects)])
        self.show_details("attacks", details)


def _steps(account: Account) -> list[str]:
    layers = account.after_blow()
    return [*map(_row, account.lines[: len(account.lines) - len(layers)]), *map(_layer_row, layers)]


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
        if heading:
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
        f"<tr><td class=muted width=84>{escape(label)}</td>"
        f"<td width=34 align=right><b>{number}</b>&nbsp;&nbsp;</td><td>{markup}</td></tr>"
    )
