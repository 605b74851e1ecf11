"""Where in the builder each number is changed."""

from tangent_builder.campaign.findings import Step
from tangent_builder.rulebook.schema.base import id_of, kind_of
from tangent_builder.rules import Evaluation
from tangent_builder.rules.build.holdings import Stack
from tangent_builder.rules.build.possessions import Possession
from tangent_builder.rules.stats.stat import Stat

from .cells import CellSource

_STEPS: dict[str, Step] = {
    "armor": "property",
    "dr": "property",
    "speed": "vitality",
    "tech_level": "technology",
    "meta_level": "technology",
    "essence": "powers",
}


def source_of_stat(evaluation: Evaluation, stat: Stat) -> CellSource:
    """Its own control, or else that of the largest part of its sum that has one."""
    if stat.key == "defense":
        return source_of_skill(evaluation.book.combat.defense_skill)
    parts = (term.key for term in sorted(stat.terms, key=lambda term: -abs(term.amount)))
    if (step := _STEPS.get(kind_of(stat.key))) and step != "property":
        return CellSource(step)
    found = (_source_of_key(evaluation, key) for key in (stat.key, *parts))
    return next(filter(None, found), CellSource(step or "abilities"))


def source_of_skill(skill: str) -> CellSource:
    return CellSource("skills", ("skills", "bp", skill), skill)


def source_of_stack(stack: Stack) -> CellSource:
    holding = (stack.bought or stack.holdings)[0]
    return CellSource(holding.step, holding.place, holding.entry.id if stack.bought else "")


def source_of_item(owned: Possession) -> CellSource:
    return CellSource("property", owned.place if owned.place[:1] == ("items",) else ())


def _source_of_key(evaluation: Evaluation, key: str) -> CellSource | None:
    kind, name, book = kind_of(key), id_of(key), evaluation.book
    if key in ("vitality", "health", "structure"):
        return CellSource("vitality", (key,))
    if kind == "ability" and name in book.abilities:
        return CellSource("abilities", ("abilities", name), name)
    if kind == "check":
        return CellSource("abilities", ("checks", name), name)
    if kind == "skill":
        return source_of_skill(name)
    if kind == "perception" and (
        skill := next((s for s in book.skills.values() if s.detection == name), None)
    ):
        return source_of_skill(skill.id)
    if owned := next((each for each in evaluation.build.possessions if each.key == key), None):
        return source_of_item(owned)
    stack = next((each for each in evaluation.profile.stacks if each.key == key), None)
    return source_of_stack(stack) if stack else None
