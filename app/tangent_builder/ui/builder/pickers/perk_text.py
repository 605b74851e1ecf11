"""What the list and the details say about a feature, trait or disadvantage."""

from collections.abc import Mapping

from tangent_builder.planning.chains import chains
from tangent_builder.planning.offers import Offer
from tangent_builder.reports.describe import facts
from tangent_builder.rulebook.entry_roles import Role, role_of
from tangent_builder.rulebook.schema.base import Entry
from tangent_builder.rulebook.schema.equipment import Augmentation
from tangent_builder.rulebook.schema.perks import Disadvantage, Feature, Level, Perk
from tangent_builder.rulebook.schema.powers import Invocation
from tangent_builder.text import counted
from tangent_builder.ui.kit.rows import RowLook
from tangent_builder.ui.shared.details import Details, price_text

from .perk_form import level_text

_MOST_LINKS = 12


def recommenders(offer: Offer) -> list[str]:
    evaluation = offer.evaluation
    kinds = evaluation.pricer.recommenders(offer.entry) if isinstance(offer.entry, Feature) else []
    return [evaluation.book.name(f"{kind}.{getattr(evaluation.character, kind)}") for kind in kinds]


def is_exhausted(offer: Offer) -> bool:
    """Held, and not to be taken twice."""
    return bool(offer.held) and not (
        offer.entry.repeat.ranked or offer.entry.repeat.multiple or offer.fits_again
    )


def narrative_price(entry: Perk | Invocation, price: str) -> str:
    """Says in the list that an entry changes no number."""
    return f"narrative · {price}" if role_of(entry) is Role.NARRATIVE else price


def look_of(offer: Offer) -> RowLook:
    entry, held = offer.entry, bool(offer.held)
    if is_exhausted(offer):
        giver = offer.held[0].first.granted_by
        return RowLook("Taken", f"Comes with {giver}" if giver else "", held=True)
    price = price_text(offer.price)
    if isinstance(entry, Disadvantage) and offer.price and (len(entry.levels) > 1 or entry.levels[0].up_to):
        price = f"from {price}"
    if isinstance(entry, Augmentation) and offer.price < entry.bp:
        price = f"{price} (was {entry.bp})"
    price = narrative_price(entry, price)
    if offer.obstacle:
        return RowLook(price, f"✗ {offer.obstacle}", dimmed=True, held=held)
    if offer.needs_approval:
        return RowLook(price, f"▲ Needs the GM · {entry.summary}", "warn", held=held)
    if isinstance(entry, Augmentation):
        return RowLook(price, f"{fitting_text(entry)} · {entry.summary}", held=held)
    return RowLook(f"★ {price}" if recommenders(offer) else price, held=held)


def fitting_text(entry: Augmentation) -> str:
    nodes, drawbacks = entry.nodes and counted(entry.nodes, "node"), entry.drawbacks and "has a drawback"
    return ", ".join(str(part) for part in (entry.stage.capitalize(), nodes, drawbacks) if part)


def introduce(offer: Offer, group: str) -> Details:
    names = ", ".join(recommenders(offer))
    details = Details(offer.entry.name, f"{group} · ★ Recommended by {names}" if names else group)
    details.summary(offer.entry)
    return details


def add_chain(details: Details, offer: Offer, listed: Mapping[str, Offer]) -> None:
    """What it builds on and what it leads to, of the offers that are `listed` by key."""
    chain = chains(offer.evaluation.book)
    before, after = chain.builds_on(offer.ref), chain.leads_to(offer.ref)
    keys = {each.ref: key for key, each in listed.items()} if before or after else {}
    for heading, refs in (("Builds on", before), ("Leads to", after)):
        found = [keys[ref] for ref in refs if ref in keys]
        names = {key: "✓ " * bool(listed[key].held) + listed[key].entry.name for key in found[:_MOST_LINKS]}
        if names:
            details.heading(heading)
            details.linked(names, end=f" and {len(found) - len(names)} more" * (len(found) > len(names)))


def add_rules(details: Details, offer: Offer, level: Level | None) -> None:
    entry = offer.entry
    if isinstance(entry, Disadvantage) and any(each.summary for each in entry.levels):
        details.heading("Levels")
        for each in entry.levels:
            mark = "●" if each is level else "○"
            details.marked(mark, "accent", f"{each.name} ({level_text(each)}). {each.summary}")
    details.facts(facts(offer.evaluation.book, entry), "Rules")
    levels = entry.levels if isinstance(entry, Disadvantage) else ()
    noted = [Entry(id=entry.id, name=each.name, note=each.note) for each in levels]
    details.notes([entry, *noted], entry.name)
