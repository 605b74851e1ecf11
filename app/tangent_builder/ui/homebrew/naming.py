"""Ids for new entries and packs."""

import re
import unicodedata
from collections.abc import Container
from hashlib import sha256
from itertools import chain, count

_LONGEST = 40


def new_id(name: str, taken: Container[str]) -> str:
    """Letters that an id cannot hold become a digest, so that such names differ on every machine."""
    plain = "".join(c for c in unicodedata.normalize("NFKD", name).casefold() if not unicodedata.combining(c))
    words = re.findall("[a-z0-9]+", plain.replace("'", "")[:_LONGEST])
    if not words or any(c.isalnum() and not c.isascii() for c in plain):
        words.append(sha256(name.encode()).hexdigest()[:8])
    stem = "-".join(words)
    return next(each for each in chain([stem], (f"{stem}-{n}" for n in count(2))) if each not in taken)
