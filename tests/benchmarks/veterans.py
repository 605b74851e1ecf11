"""A character with 60 awards beside the same one with none, and a desk with many versions of six."""

from contextlib import closing
from dataclasses import replace
from functools import cache
from pathlib import Path
from statistics import median
from uuid import UUID

from tangent_builder.campaign.campaign import core_campaign
from tangent_builder.library.gm.submissions import Submissions
from tangent_builder.library.store import Library
from tests.support import fault

from .measure import Group, Row
from .window import on_a_copy, scratch

PLAYERS = 6


def with_awards(count, **keys):
    veteran = fault("awards-60")
    return veteran.model_copy(update={"awards": veteran.awards[:count], **keys})


@cache
def library_with(awards):
    home = Path(scratch().name, f"awards-{awards}")
    with closing(Library.open(home)) as library:
        for _ in range(5):
            library.add(with_awards(awards))
    return home


@cache
def desk_with(versions):
    """Each version has one more award, and none is confirmed."""
    home = Path(scratch().name, f"desk-{versions}")
    with closing(Library.open(home)) as library:
        campaign = library.campaigns.save(replace(core_campaign(), name="The Rim"))
        for player in range(PLAYERS):
            key = str(UUID(int=player))
            for version in range(1, versions + 1):
                # No two players are alike, so nothing that is judged for one serves another.
                character = with_awards(version, id=key, name=f"Player {player}")
                Submissions(library.database).keep(campaign.id, key, character, f"{player}.tangent.json")
    return home


def compared(moment, runs):
    """One process gives every row, so the two characters take their turns here."""
    turns = [[on_a_copy(library_with(awards), moment)["steps"] for awards in (60, 0)] for _ in range(runs)]
    veteran, beginner = turns[0]
    for title in (title for title in veteran if veteran[title] and beginner[title]):
        above, below = (median(each[title][0] for each in side) for side in zip(*turns, strict=True))
        yield Row(title, lambda above=above: above, lambda below=below: below)


def desk_rows():
    yield Row("desk", *(lambda n=versions: on_a_copy(desk_with(n), "desk")["ready"] for versions in (60, 6)))


KEYSTROKE = Group(
    "A keystroke with 60 awards", "With none", lambda: compared("typing", 7), runs=1, at_most=1.5
)
EDIT = Group("An edit with 60 awards", "With none", lambda: compared("editing", 1), runs=1, at_most=3)
DESK = Group("Opening a desk of 6 players with 60 versions each", "With 6 each", desk_rows, runs=5, at_most=3)
