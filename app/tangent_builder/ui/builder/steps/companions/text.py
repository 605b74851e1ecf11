"""What the lists and the details say about a companion or a vehicle."""

from collections.abc import Iterator

from tangent_builder.campaign.findings import Severity
from tangent_builder.reports.describe import Fact
from tangent_builder.rulebook.item_text import field_line
from tangent_builder.rules import Evaluation
from tangent_builder.rules.companions.design import Design, mounts_counted, mounts_text
from tangent_builder.rules.companions.evaluated import EvaluatedCompanion
from tangent_builder.rules.stats.armor import active_field
from tangent_builder.rules.stats.attacks.attack import Attack
from tangent_builder.rules.stats.stat import Stat
from tangent_builder.text import counted, joined
from tangent_builder.ui.kit.theme import Tone
from tangent_builder.ui.shared.marks import SEVERITY_MARKS


def status_of(each: EvaluatedCompanion) -> tuple[str, Tone, str]:
    """A mark, its color, and the same in words."""
    worst = next((found.severity for found in each.findings), Severity.NOTE)
    if worst is Severity.NOTE:
        return "✓", "good", "Legal"
    return *SEVERITY_MARKS[worst], "Illegal" if worst is Severity.ILLEGAL else "Needs approval"


def usage_of(each: EvaluatedCompanion) -> str:
    """Such as "38 of 40 BP". Empty for one that is only a name."""
    if design := each.design:
        return f"{mounts_text(design.mounts_used)} of {mounts_counted(design.mounts)}"
    return f"{each.spent} of {each.budget} BP" if each.creature else ""


def speeds_of(evaluation: Evaluation) -> list[Stat]:
    """The fastest first."""
    keys = (key for key in evaluation.profile.stat_keys() if key.startswith("speed."))
    return sorted((stat for stat in map(evaluation.stat, keys) if stat.number), key=lambda stat: -stat.number)


def pools_of(evaluation: Evaluation) -> list[Stat]:
    held = evaluation.profile.stat_keys()
    return [evaluation.stat(key) for key in ("vitality", "health", "structure") if key in held]


def shield_of(evaluation: Evaluation) -> tuple[str, str]:
    """Its DR, and its numbers in full."""
    if not ((owned := active_field(evaluation.profile)) and (field := owned.item.field)):
        return "—", "It has no shield."
    return str(field.dr), f"{owned.item.name}: {field_line(field)}"


def attack_line(attack: Attack) -> str:
    damage = f"{attack.damage_text} {attack.type_text}".strip() if attack.dice else ""
    return joined("/".join(attack.action_texts), damage, attack.range_text, attack.remarks)


def design_facts(design: Design) -> Iterator[Fact]:
    yield "Price", f"CR {design.cr.text}, {design.price_text}, Tech Level {design.tech_level}"
    passengers, cargo = design.made.passengers, design.cargo_kg
    yield (
        "Carries",
        joined(
            f"A crew of {design.crew:,}" if design.crew else "No crew",
            passengers and counted(passengers, "passenger"),
            cargo and f"{cargo:,} kg of cargo",
        ),
    )
    yield "Parts", ", ".join(each.label for each in design.fitted)


def numbers_facts(each: EvaluatedCompanion) -> list[Fact]:
    """All that it is, in a few lines."""
    found = list(design_facts(each.design)) if each.design else []
    if evaluation := each.evaluation:
        book, stat = evaluation.book, evaluation.stat
        body = (*pools_of(evaluation), stat("dr"), stat("defense"))
        found.append(("Body", ", ".join(f"{one.name} {one.text}" for one in body if one.number)))
        found.append(("Shield", shield_of(evaluation)[1] if active_field(evaluation.profile) else ""))
        found.append(("Speed", ", ".join(f"{one.name} {one.number:,} ft" for one in speeds_of(evaluation))))
        if each.creature:
            abilities = (stat(f"ability.{name}") for name in book.abilities)
            skills = (stat(f"skill.{name}") for name in book.skills if evaluation.build.ranks[name])
            found.append(("Abilities", ", ".join(f"{a.name} {a.signed}" for a in abilities if a.number)))
            found.append(("Skills", ", ".join(f"{one.name} {one.signed}" for one in skills)))
            found.append(("Has", ", ".join(stack.label for stack in evaluation.build.stacks)))
        found += [(attack.name, attack_line(attack)) for attack in evaluation.attacks]
    return [(name, text) for name, text in found if text]
