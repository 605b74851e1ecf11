"""All that an entry says, for a GM who has to approve it.

It walks the entry's own keys, so that no number can be left out or hidden behind kinder words.
"""

from collections.abc import Iterator

from tangent_builder.text import signed

from .effect_text import target_name
from .rulebook import Rulebook
from .schema.base import Entry, Record, Ref, id_of
from .schema.mechanics import CHOICE, Effect, Trigger
from .schema.perks import Level
from .stat_names import NAMES

_WORDS = {"bp": "BP", "cr": "CR", "dr": "DR", "ap": "AP", "sp": "SP", "gm": "GM"}
_IDLE = frozenset({"id", "name", "aliases", "note"})
_FREE_TEXT = frozenset({"summary", "when"})


def entry_text(book: Rulebook, ref: Ref) -> str:
    """Such as "BP 0; effects: +10 to Agility, +50 to Body DR". Keys at their defaults are left out."""
    entry = book.find(ref)
    if entry is None:
        return ""
    summary = [f'the summary "{entry.summary.removesuffix(".")}"'] if entry.summary else []
    return "; ".join([*_keys(book, entry, _IDLE | {"summary"}), *summary]) or "no rules"


def _effect(book: Rulebook, effect: Effect) -> str:
    amount = f"{signed(effect.add)} to" if effect.add else "on"
    rest = ", ".join(_keys(book, effect, frozenset({"to", "add"})))
    return f"{amount} {_value(book, effect.to)}" + (f" ({rest})" if rest else "")


def _keys(book: Rulebook, record: Record, skipped: frozenset[str]) -> Iterator[str]:
    for key, field in type(record).model_fields.items():
        value = getattr(record, key)
        if key in skipped or (
            not field.is_required() and value == field.get_default(call_default_factory=True)
        ):
            continue
        name = " ".join(_WORDS.get(word, word) for word in key.split("_"))
        if value is True:
            yield name
        elif value is False:
            yield f"no {name}"
        elif key in _FREE_TEXT:
            yield f'{name} "{value}"'
        elif isinstance(value, Trigger):
            yield f"which the rules take to mean {_value(book, value)}"
        else:
            yield f"{name}{':' if isinstance(value, tuple | dict) else ''} {_value(book, value)}"


def _value(book: Rulebook, value: object) -> str:
    match value:
        case Effect():
            return _effect(book, value)
        case Record():
            name = f"{value.name} " if isinstance(value, Entry | Level) else ""
            return f"{name}({', '.join(_keys(book, value, _IDLE))})"
        case tuple():
            return ", ".join(_value(book, each) for each in value)
        case dict():
            return ", ".join(f"{_value(book, key)} {_value(book, each)}" for key, each in value.items())
        case str() if value in NAMES or id_of(value) == CHOICE or book.find(value):
            return target_name(book, value)
    return str(value)
