"""A companion or a vehicle in words, for the sheet and the command."""

from collections import Counter
from collections.abc import Iterator
from typing import get_args

from tangent_builder.rulebook.schema.mechanics import Mode
from tangent_builder.rules import Evaluation
from tangent_builder.rules.companions.design import PART_LISTS, Design, mounts_counted, mounts_text
from tangent_builder.rules.companions.evaluated import EvaluatedCompanion
from tangent_builder.rules.stats.stat import Stat
from tangent_builder.text import counted, joined

from .describe import Fact

_KEY_NUMBERS = ("vitality", "health", "structure", "defense", "dr")


def headline(companion: EvaluatedCompanion) -> str:
    """Such as "Predator Guardian, Medium, Biological, 40 of 40 BP"."""
    if design := companion.design:
        mounts = f"{mounts_text(design.mounts_used)} of {mounts_counted(design.mounts)}"
        return joined(
            design.name,
            f"Tech Level {design.tech_level}",
            f"CR {design.cr.number}",
            design.price_text,
            mounts,
        )
    if not (creature := companion.creature):
        return companion.description
    chassis = creature.chassis and creature.chassis.name
    return joined(
        creature.name,
        creature.book.sizes[creature.size].name,
        chassis != creature.name and chassis,
        f"{companion.spent} of {companion.budget} BP",
    )


def key_numbers(companion: EvaluatedCompanion) -> list[str]:
    """Its pools, Defense, DR and attacks. Nothing for one that is only a name."""
    if not (theirs := companion.evaluation):
        return []
    keys = (key for key in _KEY_NUMBERS if key in theirs.profile.stat_keys())
    return [
        *(f"{stat.name} {stat.text}" for stat in map(theirs.stat, keys) if stat.number),
        *(
            f"{each.name} {each.action_texts[0]}, {each.damage_text}"
            for each in theirs.attacks
            if each.actions
        ),
    ]


def speeds(evaluation: Evaluation) -> list[Stat]:
    return [stat for mode in get_args(Mode) if (stat := evaluation.stat(f"speed.{mode}")).value]


def trained_skills(evaluation: Evaluation) -> list[Stat]:
    """A vehicle has only those that it is run with, so all of its are listed."""
    ranks, is_vehicle = evaluation.build.ranks, evaluation.rules.is_vehicle
    shown = set(evaluation.profile.stat_keys())
    fired = {attack.skill.id for attack in evaluation.attacks if attack.skill and is_vehicle}
    keys = (
        f"skill.{skill}"
        for skill in evaluation.book.skills
        if (ranks[skill] > 0 or is_vehicle) and skill not in fired
    )
    return [evaluation.stat(key) for key in keys if key in shown]


def design_facts(design: Design) -> Iterator[Fact]:
    """What it is fitted with and what it carries. Some may be empty."""
    for kind, key in PART_LISTS.items():
        labels = Counter(each.label for each in design.of_kind(kind))
        yield (
            key.capitalize(),
            ", ".join(label + f" ×{count}" * (count > 1) for label, count in labels.items()),
        )
    yield "Core", design.processor.name if design.processor else ""
    passengers = design.made.passengers
    yield (
        "Carries",
        joined(
            design.crew and f"a crew of {design.crew:,}",
            passengers and counted(passengers, "passenger"),
            design.cargo_kg and f"{design.cargo_kg:,} kg of cargo",
        ),
    )
