"""Folio's keys and values as a person would write them."""

import re
from collections.abc import Mapping
from html import unescape

from tangent_builder.text import either

from .dialect import dialect

_LONGEST_QUOTE = 60
_MOST_NAMED = 12
_BLOCK = re.compile(r"</?(?:p|br|div|h[1-6]|li|ul|ol|blockquote|pre)(?:[ /][^<>]*)?>")
_INLINE = re.compile(r"</?(?:strong|em|span|[abisu])(?: [^<>]*)?>")


def quote(text: str) -> str:
    line = " ".join(text.split())
    return f'"{line}"' if len(line) <= _LONGEST_QUOTE else f'"{line[: _LONGEST_QUOTE - 1]}…"'


def listing(names: list[str]) -> str:
    more = [f"{len(names) - _MOST_NAMED} more"] if len(names) > _MOST_NAMED else []
    return either([*names[:_MOST_NAMED], *more], "and")


def is_blank(value: object) -> bool:
    if isinstance(value, dict | list):
        return all(map(is_blank, value.values() if isinstance(value, dict) else value))
    return value is None or (isinstance(value, str) and not value.strip())


def without_html(text: str) -> str:
    """An editor's HTML always has a paragraph or a break. Anything else is as someone typed it."""
    if not _BLOCK.search(text):
        return text
    lines = unescape(_INLINE.sub("", _BLOCK.sub("\n", text))).split("\n")
    return "\n".join(filter(None, map(str.strip, lines)))


def label_of(key: str) -> str:
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])|[-_]", " ", key).strip().lower()
    return dialect().labels.get(key, spaced or key)


def as_text(value: object) -> str:
    if isinstance(value, Mapping):
        parts = (
            f"{label_of(key)} {as_text(value[key])}" for key in sorted(value) if not is_blank(value[key])
        )
        return "; ".join(parts)
    if isinstance(value, list):
        return ", ".join(as_text(item) for item in value if not is_blank(item))
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, float) and value.is_integer():
        return f"{value:.15g}"
    return without_html(str(value))
