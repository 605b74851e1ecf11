"""A folder of character files such as a GM of many tables would have: no two alike, and some at fault."""

from functools import cache
from random import Random
from uuid import UUID

from tangent_builder.character.edits import put, set_ability, set_ranks
from tangent_builder.exchange.character_file import dump_character
from tangent_builder.planning.finish.generate import random_character
from tangent_builder.rulebook.packs import core_rulebook

WHOLE_BUILDS = 50


@cache
def _builds():
    return [random_character(seed) for seed in range(WHOLE_BUILDS)]


def write_crowd(folder, count):
    folder.mkdir()
    book, dice = core_rulebook(), Random(count)
    for number in range(count):
        character = _builds()[number % WHOLE_BUILDS]
        edits = [put(("id",), str(UUID(int=dice.getrandbits(128)))), put(("name",), f"Player {number}")]
        edits.append(put(("backstory",), "Left home in a hurry. " * dice.randrange(40)))
        if number % 2:
            edits.append(set_ability(dice.choice(list(book.abilities)), dice.randrange(7)))
        if number % 3:
            edits.append(set_ranks("bp", dice.choice(list(book.skills)), dice.randrange(1, 5)))
        for edit in edits:
            character = edit(character)
        (folder / f"{number}.tangent.json").write_bytes(dump_character(character))
    return folder
