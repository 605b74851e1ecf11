"""Two builds side by side: their cost, stats and attacks, and their exact odds against one opponent."""

from collections.abc import Iterator
from typing import NamedTuple

from tangent_builder.combat.fighter.fighter import Fighter
from tangent_builder.reports.checklist import verdict_to_player
from tangent_builder.rules import Evaluation
from tangent_builder.rules.costs.ledger import CATEGORIES
from tangent_builder.rules.stats.attacks.attack import Attack
from tangent_builder.rules.stats.attacks.listing import standing_attacks
from tangent_builder.text import joined, percent

from .outlook import outlook

_ABSENT = "—"


class _Reading(NamedTuple):
    label: str
    text: str
    number: float | None = None
    better: int = 1
    """-1 where less is better, and 0 where neither is."""
    unit: str = ""
    headline: bool = False


class Contrast(NamedTuple):
    label: str
    first: str
    second: str
    change: str
    """By how much a number differs, if it is one."""
    gain: float
    """Above 0 where the second is better."""
    headline: bool
    """Worth showing even where the two are the same."""


_Readings = Iterator[tuple[str, _Reading]]


def contrast(
    first: tuple[Evaluation, Fighter], second: tuple[Evaluation, Fighter], opponent: Fighter | None
) -> dict[str, list[Contrast]]:
    """By section."""
    both = (first[0], second[0])
    sections = {"Cost": [_cost(each) for each in both]}
    if opponent:
        sections[f"Odds against {opponent.name}"] = [_odds(*each, opponent) for each in (first, second)]
    sections["Attacks"] = [_attacks(each) for each in both]
    sections["Stats"] = [_stats(each) for each in both]
    trained = sorted({skill for each in both for skill in +each.build.ranks})
    sections["Skills"] = [_skills(each, trained) for each in both]
    return {title: _paired(*map(dict, sides)) for title, sides in sections.items()}


def _paired(first: dict[str, _Reading], second: dict[str, _Reading]) -> list[Contrast]:
    found = []
    for key, shown in (first | second).items():
        old, new = (side.get(key, _Reading("", _ABSENT)) for side in (first, second))
        rise = 0 if old.number is None or new.number is None else round(new.number - old.number, 1)
        change = f"{rise:+g}{shown.unit}" if rise else ""
        found.append(Contrast(shown.label, old.text, new.text, change, rise * shown.better, shown.headline))
    return found


def _cost(evaluation: Evaluation) -> _Readings:
    ledger = evaluation.ledger
    yield "verdict", _Reading("Verdict", verdict_to_player(evaluation), headline=True)
    yield "spent", _Reading("BP spent", f"{ledger.spent} of {ledger.budget}", ledger.spent, 0, headline=True)
    yield "left", _Reading("BP left", str(ledger.left), ledger.left, 0)
    for category, bp in ledger.costs.items():
        yield category, _Reading(f"Spent on {CATEGORIES[category]}", str(bp), bp, 0)


def _odds(evaluation: Evaluation, fighter: Fighter, opponent: Fighter) -> _Readings:
    book, attacks = evaluation.book, list(standing_attacks(evaluation.profile))
    best, worst = outlook(book, attacks, opponent.target), outlook(book, opponent.attacks, fighter.target)
    if best:
        yield "best", _Reading("Your best attack", best.attack.name, headline=True)
    for each, hit, mean, better in (
        (best, "Chance to hit", "Mean damage dealt", 1),
        (worst, "Chance to be hit", "Mean damage taken", -1),
    ):
        if each:
            yield (
                f"hit {better}",
                _Reading(hit, percent(each.hit), round(100 * each.hit, 1), better, "%", True),
            )
            yield (
                f"mean {better}",
                _Reading(mean, f"{each.mean:.1f}", round(each.mean, 1), better, headline=True),
            )
    for attack in attacks:
        if each := outlook(book, [attack], opponent.target):
            text = f"{percent(each.hit, 0)} hit, {each.mean:.1f} damage"
            yield f"attack {attack.name}", _Reading(attack.name, text, round(each.mean, 1))


def _attacks(evaluation: Evaluation) -> _Readings:
    def text(attack: Attack) -> str:
        return joined(*(f"Strike {first}" for first in attack.action_texts[:1]), attack.damage_text)

    # By name, since an item's key changes with its place in the list.
    for attack in evaluation.attacks:
        # One with no dice and no power only stands for a weapon that is not owned.
        if attack.dice or attack.power:
            yield attack.name, _Reading(attack.name, text(attack))


def _stats(evaluation: Evaluation) -> _Readings:
    for key in evaluation.profile.stat_keys():
        if not key.startswith("skill."):
            stat = evaluation.stat(key)
            yield (
                key,
                _Reading(stat.name, stat.signed if key.startswith("ability.") else stat.text, stat.value),
            )


def _skills(evaluation: Evaluation, skills: list[str]) -> _Readings:
    for skill in filter(evaluation.book.skills.__contains__, skills):
        stat, rank = evaluation.stat(f"skill.{skill}"), evaluation.build.ranks[skill]
        yield skill, _Reading(stat.name, f"{stat.signed} (rank {rank})", stat.value)
    for each in evaluation.specializations:
        yield str(each.place), _Reading(each.total.name, each.total.signed, each.total.value)
