"""A character in a few lines, to choose it from among others."""

from tangent_builder.character.model import Companion
from tangent_builder.rules import Evaluation
from tangent_builder.text import joined

_SKILLS, _FEATURES = 5, 5


def glance(evaluation: Evaluation) -> dict[str, str]:
    """By heading. Every character has the same headings, so that several can stand side by side."""
    character, book, build = evaluation.character, evaluation.book, evaluation.build
    trained = [evaluation.stat(f"skill.{skill}") for skill, rank in build.ranks.items() if rank > 0]
    best = sorted(trained, key=lambda skill: (-skill.number, skill.name))[:_SKILLS]
    carried = {owned.item.name for owned in build.possessions if not owned.item.innate}
    attacks = [attack for attack in evaluation.attacks if attack.rank > 0 and attack.name in carried]
    features = list(dict.fromkeys(book.name(f"feature.{taken.id}") for taken in character.features))
    more = len(features) - _FEATURES
    flaws = (
        book.name(f"disadvantage.{taken.id}")
        + (f" ({taken.choice})" if isinstance(taken.choice, str) else "")
        for taken in character.disadvantages
    )
    return {
        "Attacks": "\n".join(
            f"{attack.name} {attack.strike.signed}" + (f", {attack.damage_text}" if attack.dice else "")
            for attack in sorted(attacks, key=lambda attack: -attack.strike.number)
        ),
        "Armor": joined(
            *(
                owned.item.name
                for owned in build.possessions
                if owned.item.kind in ("armor", "shield", "field")
            )
        ),
        "Best skills": joined(*(f"{skill.name} {skill.signed}" for skill in best)),
        "Companions and vehicles": joined(*(_companion(evaluation, each) for each in character.companions)),
        "Powers": joined(*(book.name(f"invocation.{key}") for key in character.invocations)),
        "Implants": joined(*(book.name(f"augmentation.{taken.id}") for taken in character.augmentations)),
        "Disadvantages": joined(*flaws),
        "Features": joined(*features[:_FEATURES]) + (f" and {more} more" if more > 0 else ""),
    }


def _companion(evaluation: Evaluation, companion: Companion) -> str:
    form = evaluation.book.forms.get(companion.build.form or "") if companion.build else None
    return f"{companion.title} ({form.name})" if form else companion.title
