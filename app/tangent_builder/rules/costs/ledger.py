"""Where the Build Points come from and where they go. Every total that is shown is read from here."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from tangent_builder.campaign.findings import Step
from tangent_builder.rulebook.schema.companions import CompanionPart
from tangent_builder.rulebook.schema.equipment import Augmentation
from tangent_builder.rulebook.schema.perks import Feature
from tangent_builder.rules.build.build import Build
from tangent_builder.rules.build.holdings import Holding
from tangent_builder.text import counted, signed

from .pricing import Prices

CATEGORIES = {
    "species": "Species",
    "traits": "Traits",
    "technology": "Technology",
    "abilities": "Abilities",
    "checks": "Checks",
    "vitality": "Vitality",
    "health": "Health",
    "features": "Features",
    "skills": "Skills",
    "augmentations": "Augmentations",
    "powers": "Powers",
}


class LedgerLine(NamedTuple):
    category: str
    step: Step
    label: str
    bp: int
    detail: str = ""
    score: tuple[str, int] | None = None
    """For what is bought by the point: its name, and how many."""


@dataclass(frozen=True)
class Ledger:
    """Where a build's points come from, and what they are spent on."""

    income: tuple[LedgerLine, ...]
    lines: tuple[LedgerLine, ...]
    augmentation_credit_left: int
    given: Mapping[Holding, int] = field(compare=False)
    """What each disadvantage that was taken adds to the budget."""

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


def ledger_of(build: Build, prices: Prices, earlier: Iterable[Build] = ()) -> Ledger:
    """`earlier` is the build at each stage before this one."""
    order, given = list(CATEGORIES), _given(build, earlier)
    augmentations, credit_left = _augmentations(build)
    lines = sorted(
        [*_costs(build, prices), *_raised(build), *augmentations], key=lambda line: order.index(line.category)
    )
    return Ledger(tuple(_income(build, given)), tuple(lines), credit_left, given)


def chosen_non_abilities(build: Build) -> list[str]:
    """Those that the player took, and not the species."""
    inborn = build.species.non_abilities if build.species else ()
    return [
        name for name in build.book.abilities if name in build.character.non_abilities and name not in inborn
    ]


def _values(build: Build) -> dict[Holding, int]:
    """Ruling C11: one whose replacement is fitted gives nothing."""
    return {
        holding: 0 if holding in build.mended else holding.bp
        for stack in build.stacks
        for holding in stack.bought
        if holding.kind == "disadvantage"
    }


def _given(build: Build, earlier: Iterable[Build]) -> dict[Holding, int]:
    """Ruling P1: a disadvantage gives no more than at every earlier stage, so a new one gives nothing."""
    given, stage = _values(build), build.rules.stage
    if not (given and stage and stage.number):
        return given
    left = Counter(stage.credit)
    for then in earlier:
        for entry_id in {holding.entry.id for holding in then.mended}:
            gave = sum(bp for holding, bp in _values(then).items() if holding.entry.id == entry_id)
            left[entry_id] = min(left[entry_id], gave)
    for holding, value in given.items():
        given[holding] = min(value, left[holding.entry.id])
        left[holding.entry.id] -= given[holding]
    return given


def _income(build: Build, given: Mapping[Holding, int]) -> Iterator[LedgerLine]:
    """Rulings C1, C3 and C11."""
    book = build.book
    yield LedgerLine("budget", "concept", "Starting budget", build.rules.budget, build.campaign.name)
    for name in chosen_non_abilities(build):
        label = f"No {book.abilities[name].name}"
        yield LedgerLine("non-abilities", "abilities", label, build.rules.prices.non_ability, "Non-Ability")
    stage = build.rules.stage
    for holding, bp in given.items():
        why = "taken after creation" if bp < holding.bp else ""
        if fitting := build.mended.get(holding):
            why = f"{fitting.entry.name} is fitted"
        yield LedgerLine("disadvantages", "disadvantages", holding.label, bp, why)
    for number, award in enumerate(stage.record.awards[: stage.number] if stage else (), 1):
        yield LedgerLine("awards", "review", f"Award {number}", award.points, award.reason)


def _score(category: str, step: Step, name: str, points: int, bp: int) -> LedgerLine:
    return LedgerLine(category, step, f"{name} {signed(points)}", bp, score=(name, points))


def _ranks(step: Step, name: str, ranks: int, each: int, noun: str = "rank") -> LedgerLine:
    return LedgerLine(step, step, name, ranks * each, counted(ranks, noun), (name, ranks))


def _costs(build: Build, prices: Prices) -> Iterator[LedgerLine]:
    book, character = build.book, build.character
    numbers, each = book.numbers, build.rules.prices
    makeup = build.rules.makeup
    if makeup and makeup.size_bp:
        yield LedgerLine(
            "features", "companions", book.name(f"size.{character.size}"), makeup.size_bp, "size"
        )
    if (species := build.species) and (species.bp or not makeup):
        detail = "derived: the book prints no cost" if species.bp_derived else ""
        yield LedgerLine("species", "species", species.name, species.bp, detail)
    for ability in book.abilities.values():
        if bought := character.abilities.get(ability.id):
            yield _score("abilities", "abilities", ability.name, bought, bought * each.ability)
    for check in book.checks.values():
        if bought := character.checks.get(check.id):
            yield _score("checks", "abilities", check.name, bought, bought * each.check)
    for name, steps in (("vitality", character.vitality), ("health", character.health)):
        if steps:
            yield _score(name, "vitality", CATEGORIES[name], steps * numbers.step_points, steps * each.step)
    for stack in build.stacks:
        for holding in stack.bought:
            if price := prices.of.get(holding):
                yield LedgerLine(f"{holding.kind}s", holding.step, holding.label, price.bp, price.reason)
            elif isinstance(holding.entry, CompanionPart):
                yield LedgerLine("features", holding.step, holding.label, holding.entry.bp)
    for skill_id, ranks in sorted(character.skills.bp.items()):
        if ranks and (skill := book.skills.get(skill_id)):
            yield _ranks("skills", skill.name, ranks, each.rank)._replace(bp=each.of_ranks(ranks))


def _raised(build: Build) -> Iterator[LedgerLine]:
    """Rulings C8, C16 and C17: what is bought by the level or rank."""
    book, character, each = build.book, build.character, build.rules.prices.rank
    if levels := character.extra_tech_levels:
        yield _score("technology", "technology", "Tech Level", levels, levels * build.rules.prices.tech_level)
    for skill, fields in sorted(character.specializations.items()):
        for name, levels in sorted(fields.items()):
            if levels and skill in book.skills:
                label = f"{book.skills[skill].name} ({name})"
                yield _ranks("skills", label, levels, each, "level")
    known = {
        book.invocations[key].name: rank
        for key, rank in character.invocations.items()
        if key in book.invocations
    }
    for name, ranks in sorted([*known.items(), *character.special_abilities.items()]):
        if ranks:
            yield _ranks("powers", name, ranks, each)


def _augmentations(build: Build) -> tuple[list[LedgerLine], int]:
    """Ruling C19: the lines, and how much more the features would pay for."""
    lines = [
        LedgerLine("augmentations", "augmentations", stack.label, entry.bp * len(stack.holdings))
        for stack in build.stacks
        if isinstance(entry := stack.first.entry, Augmentation)
    ]
    # A feature and its variant are one stage, which pays once.
    stages = {
        entry.counts_as or stack.first.ref: entry.augmentation_bp
        for stack in build.stacks
        if isinstance(entry := stack.first.entry, Feature)
    }
    credit = sum(stages.values())
    if paid := min(credit, sum(line.bp for line in lines)):
        lines.append(LedgerLine("augmentations", "augmentations", "Paid by features", -paid))
    return lines, credit - paid
