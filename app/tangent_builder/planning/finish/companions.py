"""Making the companions and vehicles that features have paid for, and finishing those that are begun."""

import re
from collections import Counter
from collections.abc import Iterator

from tangent_builder.character.companions import add_companion, in_made, name_key, ready_companion
from tangent_builder.character.edits import Edit, append, combine, put
from tangent_builder.character.model import Companion, CompanionBuild, TakenPart
from tangent_builder.rulebook.schema.archetypes import Archetype
from tangent_builder.rules.companions.budget import entries_bringing, is_rank
from tangent_builder.rules.companions.evaluated import EvaluatedCompanion

from .draft import Draft
from .tuning import tuning

_MOST_MADE = 12
"""More are left to the player, since each try judges them all."""


def make_companions(draft: Draft, archetype: Archetype) -> None:
    stage = draft.rules.stage
    if stage and stage.number < len(stage.record.awards):
        return
    for _ in range(_MOST_MADE):
        if not _add_companion(draft, archetype):
            break
    for index, taken in enumerate(draft.character.companions[:_MOST_MADE]):
        if taken.kind == "companion":
            _finish_companion(draft, archetype, index)
    _add_vehicles(draft, archetype)


def unused_names(draft: Draft) -> list[str]:
    used = {name_key(each.name) for each in draft.character.companions}
    return [name for name in tuning().companion_names if name_key(name) not in used]


def _new_id(draft: Draft) -> str:
    return f"{draft.dice.getrandbits(32):08x}"


def _add_companion(draft: Draft, archetype: Archetype) -> bool:
    """One for a rank that goes to none. Ranks that name different companions bring one each."""
    shares = draft.now.companion_shares
    names = {name_key(each.name) for each in draft.character.companions}
    spare = list(filter(is_rank, shares.spare))
    if len(shares.given) == 1:  # The only one has every rank, whatever they name.
        ranks = [each for given in shares.given.values() for each in given if is_rank(each)]
        others = [each for each in ranks if each.picks and name_key(each.picks[0]) not in names]
        spare = others if len(others) < len(ranks) and any(not each.granted_by for each in others) else []
    if not spare:
        return False
    rank, unused = spare[0], unused_names(draft)
    is_named = rank.picks and not rank.granted_by
    if not (is_named or unused):
        return False
    name = rank.picks[0] if is_named else draft.dice.choice(unused)
    naming = [put((*rank.place, "choice"), name)] if rank.place[0] == "features" and not rank.picks else []
    builds = _packaged(draft, archetype, CompanionBuild(), " ".join(rank.picks))
    new = Companion(id=_new_id(draft), name=name)
    return any(
        draft.attempt(combine(*naming, add_companion(new.model_copy(update={"build": each}))))
        for each in builds
    )


def _packaged(
    draft: Draft, archetype: Archetype, build: CompanionBuild, about: str
) -> Iterator[CompanionBuild]:
    """With a form and a function, the likeliest first."""
    book, suited = draft.book, tuning().companion_forms
    made = {each.build.form for each in draft.character.companions if each.build}
    usual = (
        [form for form in archetype.kit.companions if form not in made]
        or archetype.kit.companions
        or suited[""]
    )
    words = [word.removesuffix("s") for word in re.findall(r"\w+", about.casefold())]
    liked = next((suited[word] for word in words if word and word in suited), usual)
    forms = [
        form.id
        for form in book.forms.values()
        if draft.allows("form", form.id)
        and build.form in (None, form.id)
        and build.chassis in (None, *form.chassis)
    ]
    functions = [
        each for each in book.functions if draft.allows("function", each) and build.function in (None, each)
    ]
    for form in draft.ranked(forms, lambda each: each in liked):
        fitting = tuning().companion_functions.get(form, ())
        worth = {each: 2 * (each in words) + (each in fitting) for each in functions}
        for function in draft.ranked(functions, worth.__getitem__):
            yield build.model_copy(update={"form": form, "function": function})


def _finish_companion(draft: Draft, archetype: Archetype, index: int) -> None:
    def now() -> EvaluatedCompanion:
        return draft.now.companions[index]

    taken, place = now().taken, ("companions", index, "build")
    build = taken.build or CompanionBuild()
    unnamed = (
        each for each in now().paid_by if is_rank(each) and each.place[0] == "features" and not each.picks
    )
    draft.attempt(combine(*(put((*each.place, "choice"), taken.name.strip()) for each in unnamed)))
    if now().budget and not build.thrall and (bool(build.form) != bool(build.function) or not now().spent):
        about = " ".join((taken.name, taken.notes, *(pick for each in now().paid_by for pick in each.picks)))
        any(draft.attempt(put(place, each)) for each in _packaged(draft, archetype, build, about))
    if (creature := now().creature) and creature.chassis and creature.chassis.needs:
        draft.attempt(in_made(index, append("parts", TakenPart(id=creature.chassis.needs))))
    if creature and creature.chassis:
        for _ in range(now().budget - now().spent):
            if not any(draft.attempt(in_made(index, edit)) for edit in _raises(now())):
                break


def _raises(companion: EvaluatedCompanion) -> Iterator[Edit]:
    """One step for what it is good at already, the most wanting first."""
    evaluation, build = companion.evaluation, companion.taken.build
    if not (evaluation and build and companion.creature) or not (left := max(evaluation.ledger.left, 0)):
        return
    prices, limits, ranks = evaluation.rules.prices, evaluation.rules.limits, evaluation.build.ranks
    block = prices.block[0] if prices.block else 1
    scores = Counter(build.abilities)
    for package in companion.creature.packages:
        scores.update(package.abilities)
    # Each step with how near its goal it is.
    steps: list[tuple[float, Edit]] = []
    goals = tuning().companion_skills | {skill: 2 * block for skill, rank in ranks.items() if rank >= block}
    for skill, goal in goals.items():
        bought = build.skills.get(skill, 0)
        more = min(block - bought % block, min(goal, limits.rank) - ranks[skill])
        if more > 0 and prices.of_ranks(bought + more) - prices.of_ranks(bought) <= left:
            steps.append((ranks[skill] / goal, put(("skills", skill), bought + more)))
    for ability in evaluation.book.abilities if left >= prices.ability else ():
        if scores[ability] < limits.ability and build.abilities.get(ability, 0) >= 0:
            nearness = 0.8 - scores[ability] / 8 if scores[ability] > 0 else 2
            steps.append((nearness, put(("abilities", ability), build.abilities.get(ability, 0) + 1)))
    for pool in ("health", "vitality") if evaluation.stat("vitality").value else ("health",):
        steps.append((0.4 + getattr(build, pool) / 6, put((pool,), getattr(build, pool) + 1)))
    steps += [
        (3, put(("checks", check), build.checks.get(check, 0) + 1))
        for check in list(evaluation.book.checks)[1:2]
    ]
    yield from (edit for _, edit in sorted(steps, key=lambda step: step[0]))


def _add_vehicles(draft: Draft, archetype: Archetype) -> None:
    """The archetype's, or else the dearest that can simply be owned."""
    brought = len(entries_bringing(draft.now.profile, "vehicle"))
    listed = [at for at, each in enumerate(draft.character.companions) if each.kind == "vehicle"]
    if not brought:
        return
    offered = [ready_companion(each) for each in draft.book.ready_made.values() if each.kind == "vehicle"]
    offered += [
        Companion.model_validate({"name": name, "kind": "vehicle", "design": design})
        for name, design in tuning().modest_vehicles.items()
    ]
    prices = [
        _cr(each) for each in draft.now.of(put(("companions",), tuple(offered))(draft.character)).companions
    ]
    ranked = [offered[at] for at in draft.ranked(range(len(offered)), prices.__getitem__, luck=3)]
    for at in listed[:brought]:
        if not draft.character.companions[at].design:
            any(draft.attempt(put(("companions", at, "design"), each.design)) for each in ranked)
    liked = [ready_companion(draft.book.ready_made[key]) for key in draft.shuffled(archetype.kit.vehicles)]
    for _ in range(brought - len(listed)):
        any(
            draft.attempt(add_companion(each.model_copy(update={"id": _new_id(draft)})), asking=each in liked)
            for each in (*liked, *ranked)
        )


def _cr(vehicle: EvaluatedCompanion) -> int:
    return vehicle.design.cr.number if vehicle.design else 0
