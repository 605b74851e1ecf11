"""A character as a few lines of plain text, to paste into a chat."""

import unicodedata
from collections.abc import Iterator
from typing import NamedTuple

from tangent_builder.rules import Evaluation
from tangent_builder.rules.stats.attacks.listing import defenses
from tangent_builder.text import joined, shortened, signed

from .companions import key_numbers, speeds, trained_skills

MOST_LETTERS = 2_000
_LONGEST_ENTRY = 110
_MOST_COMPANIONS = 4
"""That get a line with their numbers."""
_PERKS = {
    "trait": "Traits",
    "feature": "Features",
    "disadvantage": "Disadvantages",
    "augmentation": "Augmentations",
}
# Chats differ in how they escape markup and mentions, so these give way to letters that look alike.
_LOOKALIKES = str.maketrans("*_`~|@#<>[]\\&", "∗＿'∼¦＠＃‹›()∖＆")


class _Line(NamedTuple):
    label: str
    entries: list[str]
    joint: str = ", "


def chat_text(evaluation: Evaluation, pools: dict[str, int] | None = None) -> str:
    """`pools` has what is left of each in play. Long lists are cut to keep it within one message.

    It has none of the player's notes or description.
    """
    lines = [
        line._replace(entries=[_plain(entry) for entry in line.entries if entry])
        for line in _lines(evaluation, pools or {})
    ]
    lines = [line for line in lines if line.entries]
    shown = [len(line.entries) for line in lines]
    while True:
        texts = [_written(line, count) for line, count in zip(lines, shown, strict=True)]
        # Chats count UTF-16 units, of which an emoji takes two.
        if len((text := "\n".join(texts)).encode("utf-16-le")) <= 2 * MOST_LETTERS:
            return text
        shown[texts.index(max(texts, key=len))] -= 1


def _written(line: _Line, count: int) -> str:
    more = [f"{len(line.entries) - count} more"] if count < len(line.entries) else []
    return f"{line.label}: {line.joint.join([*line.entries[:count], *more])}"


def _plain(text: str) -> str:
    seen = "".join(
        letter for letter in " ".join(text.split()) if unicodedata.category(letter) not in ("Cc", "Cf", "Cs")
    )
    return shortened(seen.translate(_LOOKALIKES).replace("://", ": //"), _LONGEST_ENTRY)


def _lines(evaluation: Evaluation, pools: dict[str, int]) -> Iterator[_Line]:
    book, profile, stat = evaluation.book, evaluation.profile, evaluation.stat

    def bonuses(*keys: str) -> list[str]:
        return [f"{each.name} {each.signed}" for each in map(stat, keys)]

    ledger = evaluation.ledger
    verdict = f"{ledger.spent} of {ledger.budget} BP, {evaluation.verdict.label.lower()}"
    # No line starts with the player's words, which a chat might take for a command.
    yield _Line("Tangent", [evaluation.character.title, verdict], " · ")
    backgrounds = [entry.name for entry in evaluation.build.backgrounds.values()]
    yield _Line("Background", [*backgrounds, profile.size.name])
    yield _Line("Abilities", bonuses(*(f"ability.{each}" for each in book.abilities)))
    yield _Line("Checks", bonuses(*(f"check.{each}" for each in book.checks), "perception", "initiative"))
    keys = ["structure"] if profile.has_structure else ["vitality", "health"]
    keys += ["essence", "karma"] if profile.key_ability_options else ["karma"]
    yield _Line(
        "Pools",
        [f"{stat(key).name} {f'{pools[key]}/' if key in pools else ''}{stat(key).text}" for key in keys],
    )
    armor = stat(f"armor.{book.fighting.usual_location}")
    scores = "/".join(map(signed, defenses(profile)))
    yield _Line("Defense", [scores, f"{armor.name} {armor.text}", f"Toughness {stat('toughness').text}"])
    yield _Line("Speed", [f"{each.name} {each.number:,} ft" for each in speeds(evaluation)])
    attacks = [
        f"{each.name} {'/'.join(each.action_texts)} ({joined(each.damage_text, each.range_text)})"
        for each in evaluation.attacks
        if each.actions and each.dice
    ]
    yield _Line("Attacks", attacks, "; ")
    skills = sorted(trained_skills(evaluation), key=lambda each: -each.number)
    yield _Line("Skills", [f"{each.name} {each.signed}" for each in skills])
    yield _Line("Powers", [f"{each.name} {each.check.signed}" for each in evaluation.powers])
    for kind, label in _PERKS.items():
        yield _Line(label, sorted(stack.label for stack in profile.stacks if stack.first.kind == kind))
    owned = evaluation.build.possessions
    yield _Line(
        "Property", [each.label + f" ×{each.taken.quantity}" * (each.taken.quantity != 1) for each in owned]
    )
    for each in evaluation.companions[:_MOST_COMPANIONS]:
        yield _Line("With", [each.taken.title, *key_numbers(each)], " · ")
    yield _Line("Also with", [each.taken.title for each in evaluation.companions[_MOST_COMPANIONS:]])
