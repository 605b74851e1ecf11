"""A campaign's rules in words, as its players read them on screen and on paper."""

from collections.abc import Iterable
from typing import NamedTuple

from tangent_builder.campaign.bans import bannable, ruled_kind, ruled_name
from tangent_builder.campaign.campaign import Campaign
from tangent_builder.rulebook.amendments import AS_PRINTED, PriceTag, house_numbers
from tangent_builder.rulebook.rulebook import Rulebook
from tangent_builder.rulebook.schema.base import Ref, kind_of

CAPS = {
    "ability": "Highest ability",
    "vitality": "Most Vitality",
    "health": "Most Health",
    "rank": "Highest skill rank",
    "disadvantages": "Most BP from disadvantages",
}
POWER_CAPS = {
    "dr": "Most torso DR",
    "defense": "Highest Defense score",
    "strike": "Highest strike",
    "damage": "Most mean damage",
    "tech_level": "Highest Tech Level",
    "item_cr": "Highest item CR",
}
"""Those that a campaign may leave unset."""


class RulesSection(NamedTuple):
    title: str
    lines: list[tuple[str, str]]
    """Each a label, which may be empty, and its text."""
    brief: bool = False
    """Its lines are short enough to stand in columns."""


def house_rules(campaign: Campaign) -> list[RulesSection]:
    """Without any section that has nothing to say."""
    book = campaign.book
    printed = Rulebook(book.packs, campaign.amendments._replace(prices=AS_PRINTED.prices))
    caps = ((title, getattr(campaign.limits, key)) for key, title in (CAPS | POWER_CAPS).items())
    limits = [
        ("Build Points", str(campaign.budget)),
        *((title, str(most)) for title, most in caps if most is not None),
        ("Going over a cap", "is illegal" if campaign.strict else "needs the GM's approval"),
    ]
    prices = [
        (ruled_title(book, ref), f"{price_of(book, ref)}, in place of {price_of(printed, ref)}")
        for ref in book.prices
    ]
    numbers = [
        (each.name, f"{book.number(key)}, in place of {campaign.core.number(key)}. {each.summary}")
        for key, each in house_numbers().items()
        if book.number(key) != campaign.core.number(key)
    ]
    homebrew = [
        (ruled_title(book, ref), ". ".join(filter(None, (str(price_of(book, ref) or ""), entry.summary))))
        for pack in campaign.packs
        for ref, entry in pack.homebrew()
    ]
    sections = (
        RulesSection("The pitch", [("", each) for each in paragraphs(campaign.pitch)]),
        RulesSection("Table rules", [("", each) for each in paragraphs(campaign.rules_text)]),
        RulesSection("Limits", limits, brief=True),
        RulesSection("Only these are allowed", _by_kind(book, campaign.only)),
        RulesSection("Banned", _by_kind(book, campaign.bans)),
        RulesSection("No need to ask", _by_kind(book, campaign.approved)),
        RulesSection("Changed prices", sorted(prices)),
        RulesSection("Changed numbers", numbers),
        RulesSection("Homebrew", homebrew),
    )
    return [each for each in sections if each.lines]


def paragraphs(text: str) -> list[str]:
    return [line.strip() for line in text.splitlines() if line.strip()]


def ruled_title(book: Rulebook, ref: Ref) -> str:
    return f"{ruled_name(book, ref)} ({ruled_kind(kind_of(ref))})"


def price_of(book: Rulebook, ref: Ref) -> PriceTag | None:
    entry = bannable(book).get(ref)
    return book.price(ref, entry) if entry else None


def _by_kind(book: Rulebook, refs: Iterable[Ref]) -> list[tuple[str, str]]:
    names: dict[str, list[str]] = {}
    for ref in refs:
        names.setdefault(ruled_kind(kind_of(ref)).capitalize(), []).append(ruled_name(book, ref))
    return [(kind, ", ".join(sorted(some))) for kind, some in sorted(names.items())]
