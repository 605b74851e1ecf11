"""Noticing that a player's own words were deleted, at a stroke or letter by letter."""

from bisect import bisect_left
from typing import NamedTuple

from tangent_builder.character.model import Character

# A loss of this many letters counts, and so does half of a shorter text. A corrected slip does not.
WIPED_LETTERS, SLIP_LETTERS = 20, 4
_TEXTS = ("description", "appearance", "personality", "flaws", "bonds", "backstory", "notes", "portrait")


class TextWatch(NamedTuple):
    fullest: Character | None
    """The last version that added text. None once it is kept, until more is added."""
    last: Character

    def after(self, new: Character) -> tuple["TextWatch", Character | None]:
        """The watch after this save, and the version to keep if the save completes a wipe."""
        now = _texts(new)
        added = any(_lost(text, before) for text, before in zip(now, _texts(self.last), strict=True))
        if self.fullest and any(map(_is_wiped, _texts(self.fullest), now)):
            return TextWatch(new if added else None, new), self.fullest
        return TextWatch(
            new if added or (self.fullest and _texts(self.fullest) == now) else self.fullest, new
        ), None


def _texts(character: Character) -> list[str]:
    bought = (item for award in character.awards for item in award.spent.items)
    notes = [*(each.notes for each in (*character.items, *bought)), *(c.notes for c in character.companions)]
    for build in (each.build for each in character.companions if each.build):
        notes += [*(part.notes for part in build.parts), *(item.notes for item in build.items)]
    return [*(getattr(character, key) for key in _TEXTS), "".join(notes)]


def _is_wiped(old: str, new: str) -> bool:
    return _lost(old, new) >= min(WIPED_LETTERS, max(SLIP_LETTERS + 1, len(old) // 2))


def _lost(old: str, new: str) -> int:
    """The letters of `old` between the start and the end that it shares with `new`."""
    if old == new:
        return 0
    start = _shared_start(old, new)
    return len(old) - start - _shared_start(old[start:][::-1], new[start:][::-1])


def _shared_start(one: str, other: str) -> int:
    lengths = range(1, min(len(one), len(other)) + 1)
    return bisect_left(lengths, True, key=lambda length: one[:length] != other[:length])
