"""Where the Build Points come from and where they go. Every total that is shown is read from here."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from .build import Build
from .findings import Step, counted
from .pricing import Prices
from .stat import signed

CATEGORIES = {
    "species": "Species",
    "traits": "Traits",
    "abilities": "Abilities",
    "checks": "Checks",
    "vitality": "Vitality",
    "health": "Health",
    "features": "Features",
    "skills": "Skills",
}


class Line(NamedTuple):
    category: str
    step: Step
    label: str
    bp: int
    detail: str = ""


@dataclass(frozen=True)
class Ledger:
    income: tuple[Line, ...]
    lines: tuple[Line, ...]

    @cached_property
    def budget(self) -> int:
        return sum(line.bp for line in self.income)

    @cached_property
    def spent(self) -> int:
        return sum(line.bp for line in self.lines)

    @property
    def left(self) -> int:
        return self.budget - self.spent

    @property
    def costs(self) -> dict[str, int]:
        return {name: sum(line.bp for line in self.lines if line.category == name) for name in CATEGORIES}

    def spent_in(self, step: Step) -> int:
        return sum(line.bp for line in self.lines if line.step == step)

    def gained_in(self, step: Step) -> int:
        return sum(line.bp for line in self.income if line.step == step)


def draw_up(build: Build, prices: Prices) -> Ledger:
    order = list(CATEGORIES)
    lines = sorted(_costs(build, prices), key=lambda line: order.index(line.category))
    return Ledger(tuple(_income(build)), tuple(lines))


def chosen_non_abilities(build: Build) -> list[str]:
    """Those that the player took, and not the species."""
    inborn = build.species.non_abilities if build.species else ()
    return [
        name for name in build.book.abilities if name in build.character.non_abilities and name not in inborn
    ]


def _income(build: Build) -> Iterator[Line]:
    """Rulings C1, C3 and C11."""
    book = build.book
    yield Line("budget", "concept", "Starting budget", build.campaign.budget, build.campaign.name)
    for name in chosen_non_abilities(build):
        label = f"No {book.abilities[name].name}"
        yield Line("non-abilities", "abilities", label, book.numbers.non_ability_bp, "Non-Ability")
    for stack in build.stacks:
        for holding in stack.bought:
            if holding.kind == "disadvantage":
                yield Line("disadvantages", "disadvantages", holding.label, holding.bp)


def _costs(build: Build, prices: Prices) -> Iterator[Line]:
    book, character = build.book, build.character
    numbers = book.numbers
    if species := build.species:
        detail = "derived: the book prints no cost" if species.bp_derived else ""
        yield Line("species", "species", species.name, species.bp, detail)
    for ability in book.abilities.values():
        if bought := character.abilities.get(ability.id):
            yield Line(
                "abilities", "abilities", f"{ability.name} {signed(bought)}", bought * numbers.ability_bp
            )
    for check in book.checks.values():
        if bought := character.checks.get(check.id):
            yield Line("checks", "abilities", f"{check.name} {signed(bought)}", bought * numbers.check_bp)
    for name, steps in (("vitality", character.vitality), ("health", character.health)):
        if steps:
            label = f"{CATEGORIES[name]} {signed(steps * numbers.step_points)}"
            yield Line(name, "vitality", label, steps * numbers.step_bp)
    for stack in build.stacks:
        for holding in stack.bought:
            if price := prices.of.get(holding):
                yield Line(f"{holding.kind}s", holding.step, holding.label, price.bp, price.reason)
    for skill_id, ranks in sorted(character.skills.bp.items()):
        if ranks and (skill := book.skills.get(skill_id)):
            yield Line("skills", "skills", skill.name, ranks * numbers.rank_bp, counted(ranks, "rank"))
