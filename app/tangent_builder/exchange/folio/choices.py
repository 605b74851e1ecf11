"""Names that carry a choice, such as "Awakened: Dimension"."""

from collections.abc import Sequence
from typing import Generic, NamedTuple, TypeVar

from tangent_builder.character.model import Chosen
from tangent_builder.rulebook.schema.mechanics import Choice
from tangent_builder.rulebook.schema.perks import Perk

from .draft import FolioDraft
from .names import NameMatch, Names, split_detail, stem
from .wording import quote

P = TypeVar("P", bound=Perk)


class FoundChoice(NamedTuple, Generic[P]):
    table: int
    match: NameMatch[P]
    name: str
    detail: str


def find(tables: Sequence[Names[P]], name: str) -> list[FoundChoice[P]]:
    """What each table has for the name: whole or without its detail, and failing that, nearly."""
    for guessing in (False, True):
        for head, detail in dict.fromkeys(((name, ""), split_detail(name))):
            found = [
                FoundChoice(index, match, head, detail)
                for index, names in enumerate(tables)
                if (guessing or names.exact(head)) and (match := names.match(head))
            ]
            if found:
                return found
    return []


def picks_from(draft: FolioDraft, choice: Choice | None, detail: str) -> tuple[str, ...] | None:
    """None where the detail is not one that the choice can take."""
    if not detail or not choice:
        return None if detail else ()
    if choice.kind == "text":
        return (next((option for option in choice.among if stem(option) == stem(detail)), detail),)
    head, field = split_detail(detail) if choice.specialization else (detail, "")
    names = Names(draft.book.tables[choice.kind].values())
    custom = {stem(entry["name"]): key for key, entry in draft.custom.get(choice.kind, {}).items()}
    picks = []
    for part in head.split(",") if choice.count > 1 else [head]:
        match = names.match(part.strip())
        if not match and choice.kind == "discipline":
            # Folio also lists each skill of a discipline, as a "Focus".
            skill = Names(draft.book.skills.values()).exact(part.strip().removesuffix(" Focus"))
            match = names.match(skill.discipline) if skill and skill.discipline else None
        if not (pick := custom.get(stem(part)) or (match.entry.id if match else "")):
            return None
        picks.append(pick)
    return (*picks, field) if field else tuple(picks)


def chosen(draft: FolioDraft, found: FoundChoice[P], choice: Choice | None) -> dict[str, Chosen]:
    """The `choice` key for an entry, with a word to the player if the detail fits none."""
    picks, name = picks_from(draft, choice, found.detail), found.match.entry.name
    if picks is None:
        why = f"{quote(found.detail)} is not a choice that {name} offers."
        draft.log.keep(name, found.detail, why, guess=True)
    elif choice and picks and (read := draft.book.pick_name(choice, picks[0])) not in found.detail:
        draft.log.tell(f"The choice {quote(found.detail)} of {name} is read as {read}.")
    return {"choice": picks[0] if len(picks) == 1 else picks} if picks else {}
