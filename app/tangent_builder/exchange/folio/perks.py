"""Disadvantages and augmentations."""

from typing import Any

from tangent_builder.rulebook.schema.bounds import range_of
from tangent_builder.rulebook.schema.equipment import Augmentation
from tangent_builder.rulebook.schema.perks import Disadvantage, Level
from tangent_builder.rules.build.body import needs_location, parts_for

from .choices import chosen, find
from .dialect import dialect
from .draft import FolioDraft
from .names import Names, split_detail, stem
from .places import parts_named, regions_named
from .source import Source
from .wording import as_text, quote


def read_disadvantages(source: Source, draft: FolioDraft) -> None:
    names = Names(draft.book.disadvantages.values())
    inborn = {holding.ref for holding in draft.evaluation().build.holdings if holding.inborn}
    for entry in source.entries("disadvantages"):
        name, bp = entry.line("name"), _refund(entry)
        if not (found := next(iter(find([names], name)), None)):
            levels, summary = [{"name": f"{bp} BP", "bp": bp}], draft.summary(entry)
            key = draft.invent("disadvantage", name, f" worth {bp} BP", levels=levels, summary=summary)
            draft.add("disadvantages", {"id": key, "bp": bp})
        elif f"disadvantage.{found.match.entry.id}" in inborn and not found.match.entry.repeat.multiple:
            draft.log.tell(f"{quote(name)} comes with the species, so it gives no BP.")
        else:
            known = found.match.entry
            draft.matched("disadvantage", found.name, found.match)
            level, detail = _level(known, bp, found.detail)
            worth = bp if level.allows(bp) else level.bp
            unsure = len(known.levels) > 1 and detail == found.detail
            if bp and worth != bp:
                draft.log.gather("By the rules", f"{known.name} gives {worth} BP (Folio has {bp})")
            taken = {"id": known.id, "bp": worth}
            if level.up_to is None and sum(other.allows(worth) for other in known.levels) > 1:
                taken["level"] = level.name
            if unsure and (worth != bp or "level" in taken):
                heading = "Folio does not say how severe these are, so they are read as"
                draft.log.gather(heading, f"{known.name} ({level.name}, {worth} BP)", guess=True)
            choice = chosen(draft, found._replace(detail=detail), level.choice or known.choice)
            draft.add("disadvantages", {**taken, **choice})
        draft.skip_catalogue(entry, custom=not found)


def _refund(entry: Source) -> int:
    prices = (entry.number(key) for key in ("cp", "cost", "cost_cp"))
    return abs(next((price for price in prices if price is not None), dialect().disadvantage_bp))


def _level(entry: Disadvantage, bp: int, detail: str) -> tuple[Level, str]:
    """The level that the detail names, or else the nearest in worth, and what is left of the detail."""
    head, rest = split_detail(detail.replace(",", ":", 1))
    if named := next((level for level in entry.levels if stem(level.name) == stem(head)), None):
        return named, rest
    return min(entry.levels, key=lambda level: (not level.allows(bp), abs(level.bp - bp))), detail


def read_augmentations(source: Source, draft: FolioDraft) -> None:
    names = Names(draft.book.augmentations.values())
    for entry in source.entries("augmentations"):
        name = entry.line("name")
        if found := next(iter(find([names], name)), None):
            known = found.match.entry
            draft.matched("augmentation", found.name, found.match)
            if parts_named(found.detail, draft.book):
                entry.left["location"], found = found.detail, found._replace(detail="")
            choice = chosen(draft, found, known.choice)
            draft.add("augmentations", {"id": known.id, **choice, **_fitted(draft, known, entry)})
        else:
            draft.add("augmentations", _custom_augmentation(draft, name, entry))
        draft.skip_catalogue(entry, custom=not found)


def _fitted(draft: FolioDraft, known: Augmentation, entry: Source) -> dict[str, str]:
    """Where it could go on either side and Folio names both, the rules find it room."""
    book, location = draft.book, entry.take("location")
    offered = parts_for(book, known)
    parts = [part for part in parts_named(location, book) if part in offered]
    if location and offered and not parts:
        why = f"{known.name} does not fit {quote(as_text(location))}, so it is in its usual place."
        draft.log.keep(f"{known.name} in Folio", location, why, guess=True)
    return {"location": parts[0]} if needs_location(book, known) and 0 < len(parts) < len(offered) else {}


def _custom_augmentation(draft: FolioDraft, name: str, entry: Source) -> dict[str, str]:
    keys: dict[str, Any] = {"bp": entry.number("cp", 0) or 0}
    for key in ("cr", "tech_level", "meta_level"):
        lowest, highest = range_of(key)
        if as_text(entry.left.get(key)) in map(str, range(lowest + 1, highest + 1)):
            keys[key] = entry.number(key)
    parts = parts_named(entry.left.get("location"), draft.book)
    if parts:
        keys["regions"] = regions_named(entry.take("location"), draft.book)
    key = draft.invent("augmentation", name, f" for {keys['bp']} BP", draft.summary(entry), **keys)
    sided = len(parts) == 1 and parts[0] not in keys["regions"]
    return {"id": key, "location": parts[0]} if sided else {"id": key}
