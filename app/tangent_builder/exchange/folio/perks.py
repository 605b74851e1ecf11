"""Disadvantages and augmentations."""

from tangent_builder.rulebook.schema.perks import Disadvantage, Level

from .choices import chosen, find
from .draft import FolioDraft
from .names import Names, split_detail, stem
from .source import Source, quote


def read_disadvantages(source: Source, draft: FolioDraft) -> None:
    names = Names(draft.book.disadvantages.values())
    inborn = {holding.ref for holding in draft.evaluation().build.holdings if holding.inborn}
    for entry in source.entries("disadvantages"):
        name, bp = entry.line("name"), abs(entry.number("cp") or 0)
        if not (found := next(iter(find([names], name)), None)):
            levels, summary = (
                [{"name": f"{bp} BP", "bp": bp}],
                entry.text("description") or entry.text("body"),
            )
            key = draft.invent("disadvantage", name, f" worth {bp} BP", levels=levels, summary=summary)
            draft.add("disadvantages", {"id": key, "bp": bp})
        elif f"disadvantage.{found.match.entry.id}" in inborn and not found.match.entry.repeat.multiple:
            draft.log.tell(f"{quote(name)} comes with the species, so it gives no BP.")
        else:
            known = found.match.entry
            draft.matched("disadvantage", found.name, found.match)
            level, detail = _level(known, bp, found.detail)
            worth = bp if level.allows(bp) else level.bp
            if worth != bp:
                draft.log.tell(
                    f"{known.name} gives {bp} in Folio. It is read as {level.name}, for {worth} BP"
                    + ("; change the level if that is wrong." if len(known.levels) > 1 else ".")
                )
            taken = {"id": known.id, "bp": worth}
            if level.up_to is None and sum(other.allows(worth) for other in known.levels) > 1:
                taken["level"] = level.name
                draft.log.tell(f"Of the levels of {known.name} at {worth} BP, {level.name} is taken.")
            choice = chosen(draft, found._replace(detail=detail), level.choice or known.choice)
            draft.add("disadvantages", {**taken, **choice})
        draft.skip_catalogue(entry)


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
            if part := Names(draft.book.body_parts.values()).exact(found.detail):
                draft.add("augmentations", {"id": known.id, "location": part.id})
            else:
                draft.add("augmentations", {"id": known.id, **chosen(draft, found, known.choice)})
        else:
            bp, summary = entry.number("cp", 0) or 0, entry.text("description") or entry.text("body")
            key = draft.invent("augmentation", name, f" for {bp} BP", bp=bp, summary=summary)
            draft.add("augmentations", {"id": key})
        draft.skip_catalogue(entry)
