"""What a character's perks and situational bonuses come to, worded for that character."""

import re
from collections.abc import Iterator

from tangent_builder.rulebook.effect_text import effect_text, merged_effect_texts, target_name
from tangent_builder.rulebook.rulebook import Rulebook
from tangent_builder.rulebook.schema.base import id_of, kind_of
from tangent_builder.rulebook.schema.mechanics import ADDED_DICE, CHOICE, Effect
from tangent_builder.rules import Evaluation
from tangent_builder.rules.build.holdings import Holding, Stack
from tangent_builder.rules.stats.stat import SituationalModifier
from tangent_builder.text import either

_THE_CHOSEN = re.compile(r"\b[Tt]he chosen (?:kind of )?\w+(?: type| or ability)?")


def held_text(evaluation: Evaluation, stack: Stack) -> str:
    """Its summary; but "+2 to Ballistic" where that would only speak of a skill to be picked."""
    return _with_pick(_held_text(evaluation, stack), stack.first)


def _with_pick(text: str, holding: Holding | None) -> str:
    """Such as "against fire" for "against the chosen energy"."""
    if not (holding and (choice := holding.choice) and holding.picks):
        return text
    picks = holding.picks[choice.count :] if choice.specialization else holding.chosen
    names = either((holding.book.pick_name(choice, pick) for pick in picks), "and")
    return _THE_CHOSEN.sub(lambda found: names or found[0], text)


def _held_text(evaluation: Evaluation, stack: Stack) -> str:
    holding = stack.first
    summary = " ".join(filter(None, (holding.entry.summary, holding.level.summary if holding.level else "")))
    picked = any(effect.to.endswith(CHOICE) for effect in holding.effects)
    if not (picked or stack.rank > 1):
        return summary
    total = "; ".join(merged_effect_texts(evaluation.book, _worked_out(evaluation, stack)))
    if not total:
        return summary
    if not picked:
        return f"{summary} In all: {total}."
    if holding.level or holding.entry.grants:  # Its effects are only a part of it.
        return f"{summary} Yours: {total}."
    repick = holding.choice.repick if holding.choice else ""
    return f"{total}. May be changed {repick}." if repick else f"{total}."


def _worked_out(evaluation: Evaluation, stack: Stack) -> Iterator[Effect]:
    profile = evaluation.profile
    for target, applied in profile.effects.items():
        if all(each.origin != stack.key for each in applied):
            continue
        rank = evaluation.build.ranks.get(id_of(target), 0) if kind_of(target) == "skill" else 0
        terms, beside = profile.modifiers([target], rank)
        yield from (Effect(to=target, add=term.amount) for term in terms if term.key == stack.key)
        yield from (_as_effect(each) for each in beside if each.origin == stack.key)


def _as_effect(modifier: SituationalModifier) -> Effect:
    return Effect.model_construct(
        to=modifier.target,
        add=modifier.add,
        roll=modifier.roll,
        when=modifier.when,
        take_ten=modifier.take_ten,
        times=modifier.times,
    )


def dice_text(book: Rulebook, modifier: SituationalModifier) -> str:
    """Such as "+2d6 damage", where "+2" would read as points. Empty unless it changes the damage dice."""
    is_dice = modifier.target in (*ADDED_DICE, "damage_dice", "damage_sets")
    return effect_text(book, _as_effect(modifier._replace(when=""))) if is_dice else ""


def situational_bonuses(evaluation: Evaluation) -> list[tuple[str, SituationalModifier]]:
    """Each bonus and occasion once, such as "+2 to Bluff and Insight", in the order of what it applies to."""
    book = evaluation.book
    targets: dict[SituationalModifier, list[str]] = {}
    givers = {stack.key: stack.first for stack in evaluation.profile.stacks}
    for modifier in evaluation.uncounted:
        when = _with_pick(modifier.when, givers.get(modifier.origin))
        dice = dice_text(book, modifier)
        shared = modifier._replace(target=modifier.target if dice else "", trigger=None, when=when)
        targets.setdefault(shared, []).append(target_name(book, modifier.target))
    return [
        (
            dice_text(book, modifier)
            or f"{modifier.bonus} {'to' if modifier.add else 'on'} {either(names, 'and')}",
            modifier,
        )
        for modifier, names in sorted(targets.items(), key=lambda item: item[1][0].casefold())
    ]
