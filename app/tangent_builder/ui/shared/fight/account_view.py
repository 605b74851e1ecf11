"""The steps of one attack, as a chain and line by line. All text is escaped here."""

from collections.abc import Iterable, Sequence
from html import escape

from tangent_builder.combat.resolution.account import Account, AccountLine
from tangent_builder.ui.shared.details import Details, DetailsView


class AccountView(DetailsView):
    def __init__(self) -> None:
        super().__init__("Account of the attack")

    def show_account(self, verdict: str, steps: Iterable[AccountLine]) -> None:
        details = Details(verdict)
        if rows := "".join(map(_row, steps)):
            details.heading("Step by step")
            details.html += f'<table width="100%" cellspacing=0 cellpadding=0>{rows}</table>'
        self.show_details("account", details)

    def show_attack(self, account: Account, effects: Iterable[AccountLine]) -> None:
        details = Details()
        if account.hit:
            details.html += _chain(account)
        for heading, lines in (("Aftermath", _effects(effects)), ("Step by step", _steps(account))):
            if lines:
                details.heading(heading)
                details.html += lines
        self.show_details("account", details)

    def show_attacks(self, attacks: Sequence[tuple[str, Account, Iterable[AccountLine]]]) -> None:
        """Each has a sentence, and its steps fold away under that."""
        details = Details()
        for number, (sentence, account, effects) in enumerate(attacks, 1):
            part = details.fold(f"{number}. {sentence}")
            if account.hit:
                part.html += _chain(account)
            part.html += _steps(account) + _effects(effects)
        self.show_details("attacks", details)


def _steps(account: Account) -> str:
    """What a layer leaves comes last: beside "Armor" it would pass for the armor's own number."""
    rolls = len(account.lines) - len(account.after_blow())
    return "".join(
        _line(each, value_last=at >= rolls and each.key != "damage") for at, each in enumerate(account.lines)
    )


def _effects(effects: Iterable[AccountLine]) -> str:
    return "".join(_line(each, value_last=False) for each in effects)


def _line(line: AccountLine, *, value_last: bool) -> str:
    name, text = f"<span class=muted>{escape(line.label)}</span>", escape(line.text)
    if line.value is None:
        return f"<p>{name}&nbsp; {text}</p>"
    if value_last:
        return f"<p>{name}&nbsp; {text} →&nbsp;<b>{line.value}</b></p>"
    return f"<p>{name} <b>{line.value}</b>&nbsp; {text}</p>"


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
    return f'<p style="font-size: 15px">{chain}</p>'


def _row(line: AccountLine) -> str:
    number = "" if line.value is None else line.value
    return (
        f"<tr><td class=muted width=104>{escape(line.label)}</td>"
        f"<td width=40 align=right><b>{number}</b>&nbsp;&nbsp;</td><td>{escape(line.text)}</td></tr>"
    )
