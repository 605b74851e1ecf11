"""The key that tells one of a character's items from the others, whatever the player calls it."""

from collections import Counter
from collections.abc import Collection, Iterable

from .model import TakenItem


def kind_key(taken: TakenItem) -> str:
    """Equal for all items of one catalogue entry."""
    return f"item.{'custom' if taken.custom else taken.id}"


def item_keys(items: Iterable[TakenItem]) -> list[str]:
    """Such as "item.sword", then "item.sword#2"."""
    seen, keys = Counter[str](), []
    for kind in map(kind_key, items):
        seen[kind] += 1
        keys.append(f"{kind}#{seen[kind]}" if seen[kind] > 1 else kind)
    return keys


def followed_keys(
    before: Collection[TakenItem], after: Collection[TakenItem], spent: Collection[str] = ()
) -> dict[str, str]:
    """For each item that an edit kept, its key before and its key after.

    Where one of several alike was removed, it is taken to be one whose key is `spent`.
    """
    old, new, followed = _by_kind(before), _by_kind(after), {}
    for kind, had in old.items():
        has = new.get(kind, {})
        if len(had) != len(has) or sorted(map(repr, had.values())) == sorted(map(repr, has.values())):
            unchanged: dict[str, list[str]] = {}
            for key in sorted(had, key=lambda key: len(had) > len(has) and key in spent):
                unchanged.setdefault(repr(had[key]), []).append(key)
            for key, taken in list(has.items()):
                if alike := unchanged.get(repr(taken)):
                    followed[alike[0]] = key
                    del had[alike.pop(0)], has[key]
        # The rest were edited where they stand.
        followed |= dict(zip(had, has, strict=False))
    return followed


def _by_kind(items: Collection[TakenItem]) -> dict[str, dict[str, TakenItem]]:
    found: dict[str, dict[str, TakenItem]] = {}
    for key, taken in zip(item_keys(items), items, strict=True):
        found.setdefault(kind_key(taken), {})[key] = taken
    return found
