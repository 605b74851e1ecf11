"""How the fight state follows a change to the character's items."""

from collections import Counter
from typing import Any

from tangent_builder.character.companions import as_character, companion_keys
from tangent_builder.character.item_keys import followed_keys, kind_key
from tangent_builder.character.model import Character
from tangent_builder.rules import Evaluation

from .state import PlayState


def following_items(state: PlayState, before: Evaluation, after: Character) -> PlayState:
    """Each item that stays keeps its state, and one that is given up takes its state along.

    `after` is the build at its latest stage. Of several alike, the spent ones are given up first.
    """
    old_items = before.character.items
    moved = followed_keys(old_items, after.items, {*state.fired, *state.fields})
    owned = {each.key: each for each in before.build.possessions}

    def followed(by_key: dict[str, Any]) -> dict[str, Any]:
        return {moved.get(key, key): each for key, each in by_key.items() if key in moved or key not in owned}

    given_up, per_item = Counter[str](), {}
    for each in owned.values():
        given_up[kind := kind_key(each.taken)] += each.taken.quantity
        per_item[kind] = each.item.uses.count if each.item.uses else 1
    for taken in after.items:
        given_up[kind_key(taken)] -= taken.quantity
    used = {key: count - max(given_up[key], 0) * per_item.get(key, 0) for key, count in state.used.items()}
    builds = dict(
        zip(companion_keys(after.companions), (each.build for each in after.companions), strict=True)
    )
    companions = {
        each.key: following_items(
            state.companions[each.key], each.evaluation, as_character("", builds[each.key])
        )
        for each in before.companions
        if each.key in state.companions and each.creature and each.evaluation and builds.get(each.key)
    }
    return state.changed(
        companions=state.companions | companions,
        fired=followed(state.fired),
        fields=followed(state.fields),
        used={key: count for key, count in used.items() if count > 0},
    )
