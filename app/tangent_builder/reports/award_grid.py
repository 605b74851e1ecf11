"""Games by characters: who was given what, and whose file has claimed it."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from enum import Enum
from typing import NamedTuple

from tangent_builder.campaign.campaign import Campaign, holder_id
from tangent_builder.campaign.reviews import GivenAward
from tangent_builder.character.model import Award
from tangent_builder.rules import Evaluation
from tangent_builder.rules.approvals import holder
from tangent_builder.rules.awards import history_of
from tangent_builder.rules.review.awards import loot_name
from tangent_builder.text import counted


class ClaimState(Enum):
    """Each value is the state in words."""

    CLAIMED = "Claimed"
    WAITING = "Not in their file yet"
    DIFFERS = "Their file has other points"
    TYPED = "Typed by the player, and matches no game"
    CONFIRMED = "Typed by the player, and confirmed"
    REFUSED = "Typed by the player, and refused"


_BY_DECISION = {None: ClaimState.TYPED, True: ClaimState.CONFIRMED, False: ClaimState.REFUSED}


class GridCell(NamedTuple):
    state: ClaimState
    points: str
    extras: str = ""
    """Its Plot Points and loot."""


@dataclass
class GameRow:
    game: str
    """Empty for awards that players typed and the GM never gave."""
    date: str
    reason: str
    claims: dict[str, GridCell] = field(default_factory=dict)
    """By the character's id."""


class AwardGrid(NamedTuple):
    names: dict[str, str]
    """The columns, by id."""
    rows: list[GameRow]
    """The newest first."""


def award_grid(campaign: Campaign, evaluations: Iterable[Evaluation]) -> AwardGrid:
    """Whoever was given an award has a column, even with no file on the desk."""
    names, rows = dict[str, str](), list[GameRow]()
    claimed: dict[tuple[str, str], Award] = {}
    for now in evaluations:
        names[who := holder_id(holder(now.character))] = now.character.title
        for award, claim, entry in zip(now.record.awards, now.claims, history_of(now)[1:], strict=True):
            if claim:
                claimed[who, claim.game] = award
                continue
            alike = (each for each in rows if (each.date, each.reason) == (award.date, award.reason))
            if not (row := next((each for each in alike if who not in each.claims), None)):
                rows.append(row := GameRow("", award.date, award.reason))
            row.claims[who] = GridCell(_BY_DECISION[entry.confirmed], str(award.points + award.revival))
    games: dict[str, GameRow] = {}
    for given in campaign.awards:
        names.setdefault(who := holder_id(given.character), given.name or "Another character")
        game = games.setdefault(given.game, GameRow(given.game, given.date, given.reason))
        game.claims[who] = _claim(campaign, given, claimed.get((who, given.game)))
    return AwardGrid(names, sorted([*rows, *games.values()], key=lambda each: each.date)[::-1])


def _claim(campaign: Campaign, given: GivenAward, award: Award | None) -> GridCell:
    parts = [counted(given.plot_points, "Plot Point")] * bool(given.plot_points)
    extras = ", ".join(parts + [loot_name(campaign.book, each.item) for each in given.loot if each.item])
    if award and (has := award.points + award.revival) != given.points:
        return GridCell(ClaimState.DIFFERS, f"{has}, not {given.points}", extras)
    return GridCell(ClaimState.CLAIMED if award else ClaimState.WAITING, str(given.points), extras)
