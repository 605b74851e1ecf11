"""One award, and what was bought with it: ruling P1."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import chain
from typing import TYPE_CHECKING, NamedTuple

from tangent_builder.campaign.findings import Code, Finding, Fix, Step, removal
from tangent_builder.character.advancement import Stage
from tangent_builder.character.edits import put
from tangent_builder.character.model import POOLS, Award, Character, Entries
from tangent_builder.rulebook.places import Place
from tangent_builder.rulebook.rulebook import Rulebook
from tangent_builder.rulebook.schema.equipment import Augmentation
from tangent_builder.rulebook.stat_names import NAMES
from tangent_builder.rules.costs.purchases import purchases
from tangent_builder.rules.review.awards import repeated
from tangent_builder.rules.stats.abilities import implanted
from tangent_builder.rules.stats.ranks import lower_to
from tangent_builder.text import counted

if TYPE_CHECKING:
    from tangent_builder.rules.evaluation import Evaluation


class _Score(NamedTuple):
    step: Step
    name: str
    bought: int


def judge(evaluation: Evaluation) -> Iterator[Finding]:
    if not ((stage := evaluation.rules.stage) and stage.number):
        return
    award, before = stage.award, stage.earlier[-1]
    kept = f", and {award.revival} kept back for a revival" if award.revival else ""
    message = f"Award {stage.number}: {award_text(award)}{kept}."
    # A confirmation from before the GM gave the same award must not count it a second time.
    basis = (twin.game,) if (twin := repeated(evaluation)) else ()
    message += f" It looks like award {evaluation.claims.index(twin) + 1} again." if twin else ""
    place = ("awards", stage.number - 1)
    yield Finding(Code.GM_APPROVAL, "review", place, message, awaits="confirmation", basis=basis)
    found = [
        *_scores(evaluation, before),
        *_skills(evaluation, before),
        *_entries(evaluation),
        *_implants(evaluation, before),
    ]
    # A loss, such as the toll of a revival, may be paid by giving up as much.
    if award.points < 0 and sum(min(each.cost, 0) for each in purchases(evaluation)) >= award.points:
        found = [finding for finding in found if finding.code == Code.AWARD_STEP]
    yield from found
    if not stage.is_past:
        yield from _never_held(evaluation.book, stage)


def steps_too_fast(evaluation: Evaluation) -> list[Finding]:
    """The scores that rise by more than one step with this award."""
    stage = evaluation.rules.stage
    if not (stage and stage.number):
        return []
    before = stage.earlier[-1]
    found = chain(_scores(evaluation, before), _skills(evaluation, before), _implants(evaluation, before))
    return [finding for finding in found if finding.code is Code.AWARD_STEP]


def _never_held(book: Rulebook, stage: Stage) -> Iterator[Finding]:
    """For every award so far, since the notes of earlier stages are not carried on."""
    for at, (before, award) in enumerate(zip(stage.earlier, stage.record.awards, strict=False)):
        for key in Entries.model_fields:
            held = list(getattr(before, key))
            for index, gone in enumerate(getattr(award.spent.removed, key)):
                if gone in held:
                    held.remove(gone)
                    continue
                name = getattr(gone, "name", "") or book.name(f"{key.removesuffix('s')}.{gone.id}")
                message = (
                    f"Award {at + 1} gives up {name}, which the character did not hold in that form, "
                    "so nothing is removed. Write it as it was taken, or leave it out."
                )
                place = ("awards", at, "spent", "removed", key, index)
                yield Finding(Code.ADVICE, "review", place, message, subject=gone.id)


def award_text(award: Award) -> str:
    about = ", ".join(filter(None, (award.date, award.reason)))
    return counted(award.points, "point") + (f" ({about})" if about else "")


def _bought(book: Rulebook, build: Character) -> Iterator[tuple[Place, _Score]]:
    tables: tuple[tuple[str, str, Step], ...] = (
        ("abilities", "ability", "abilities"),
        ("checks", "check", "abilities"),
        ("invocations", "invocation", "powers"),
        ("special_abilities", "", "powers"),
    )
    for key, kind, step in tables:
        for name, bought in getattr(build, key).items():
            yield (key, name), _Score(step, book.name(f"{kind}.{name}"), bought)
    for skill, fields in build.specializations.items():
        for name, bought in fields.items():
            yield (
                ("specializations", skill, name),
                _Score("skills", f"{book.name(f'skill.{skill}')} ({name})", bought),
            )
    yield ("vitality",), _Score("vitality", NAMES["vitality"], build.vitality)
    yield ("health",), _Score("vitality", NAMES["health"], build.health)
    yield ("extra_tech_levels",), _Score("technology", NAMES["tech_level"], build.extra_tech_levels)


def _too_fast(
    step: Step, place: Place, name: str, rise: int, most: int, fix: Fix | None, subject: str
) -> Finding:
    if most:
        message = f"{name} rises by {rise} steps with one award; the most is {most}."
    else:
        message = f"{name} rises with an award of no points, which gives no step."
        fix = fix and replace(fix, label="Take it back")
    return Finding(
        Code.AWARD_STEP,
        step,
        place,
        message,
        fix,
        subject,
        remedy=f"Save {'the rest' if most else 'it'} for the next",
    )


def _sold(step: Step, place: Place, name: str, fix: Fix | None, subject: str) -> Finding:
    message = f"{name} is given back, and what was bought earlier cannot be."
    return Finding(
        Code.OUT_OF_RANGE, step, place, message, fix, subject, remedy="Restore it, or correct that stage"
    )


def _scores(evaluation: Evaluation, before: Character) -> Iterator[Finding]:
    book, most = evaluation.book, evaluation.award_step
    old, new = dict(_bought(book, before)), dict(_bought(book, evaluation.character))
    for place, (step, name, _) in (old | new).items():
        had, has = (side[place].bought if place in side else 0 for side in (old, new))
        subject = str(place[1]) if len(place) > 1 else ""
        if has - had > most:
            yield _too_fast(
                step, place, name, has - had, most, Fix("Raise it one step", put(place, had + most)), subject
            )
        elif has < had:
            yield _sold(step, place, name, Fix("Restore it", put(place, had)), subject)


def _implants(evaluation: Evaluation, before: Character) -> Iterator[Finding]:
    """Ruling C2: points from augmentations count as bought, so they use the ability's step."""
    now, most = evaluation.character, evaluation.award_step
    if now.augmentations == before.augmentations:
        return
    for ability in evaluation.book.abilities.values():
        had, has = (implanted(side.profile, ability.id) for side in (evaluation.past[-1], evaluation))
        added = sum(points for _, points in has) - sum(points for _, points in had)
        place, bought = ("abilities", ability.id), before.abilities.get(ability.id, 0)
        rise = now.abilities.get(ability.id, 0) - bought
        if added > 0 and rise <= most < rise + added:
            old = {stack.key: stack.rank for stack, _ in had}
            new = {held.place for stack, _ in has for held in stack.holdings[old.get(stack.key, 0) :]}
            fix = (
                Fix("Keep the augmentation", put(place, bought))
                if rise > 0
                else removal(*new, label="Remove them")
            )
            name = f"{ability.name}, with its augmentations,"
            yield _too_fast("abilities", place, name, rise + added, most, fix, ability.id)


def _skills(evaluation: Evaluation, before: Character) -> Iterator[Finding]:
    book, most, now = evaluation.book, evaluation.award_step, evaluation.character
    rises: Counter[str] = Counter()
    places: dict[str, Place] = {}
    for pool in POOLS:
        old, new = before.skills.of(pool), now.skills.of(pool)
        for skill in old | new:
            place, rise = ("skills", pool, skill), new.get(skill, 0) - old.get(skill, 0)
            if rise < 0:
                fix = Fix("Restore it", put(place, old.get(skill, 0)))
                yield _sold("skills", place, f"A rank of {book.name(f'skill.{skill}')}", fix, skill)
            elif rise:
                rises[skill], places[skill] = rises[skill] + rise, place
    for skill, rise in rises.items():
        if rise > most:
            fix = Fix("Raise it one step", lower_to(skill, evaluation.build.ranks[skill] - rise + most))
            yield _too_fast("skills", places[skill], book.name(f"skill.{skill}"), rise, most, fix, skill)


def _entries(evaluation: Evaluation) -> Iterator[Finding]:
    most, earlier = evaluation.award_step, evaluation.past[-1].build
    old, new = ({s.first.key: s for s in build.stacks if s.bought} for build in (earlier, evaluation.build))
    gained = Counter(s.first.ref for key, s in new.items() if key not in old)
    for key, stack in (old | new).items():
        last = stack.bought[-1]
        had, has = (len(side[key].bought) if key in side else 0 for side in (old, new))
        if last.kind in ("item", "disadvantage"):
            continue
        # An augmentation that costs no BP is property, which comes and goes like an item (C19).
        is_property = isinstance(last.entry, Augmentation) and not last.entry.bp
        if last.entry.repeat.ranked and has - had > most:
            fix = removal(*(holding.place for holding in stack.bought[had + most :]), label="Take one rank")
            yield _too_fast(last.step, last.place, last.label, has - had, most, fix, last.entry.id)
        elif has < had and not is_property:
            # A choice may be made late, or made again where the entry allows it.
            choice = last.choice
            if (
                choice
                and (choice.repick or len(last.picks) < choice.count + choice.specialization)
                and gained[last.ref]
            ):
                gained[last.ref] -= 1
            else:
                yield _sold(last.step, last.place[:1], last.label, None, last.entry.id)
