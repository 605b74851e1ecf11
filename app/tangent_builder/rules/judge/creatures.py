"""What only a companion can get wrong: ruling K2. Places and fixes are those of its `build`."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from tangent_builder.campaign.findings import Code, Finding, Fix, removal
from tangent_builder.character.edits import add_feature, append, put
from tangent_builder.character.model import TakenPart
from tangent_builder.rulebook.item_text import weapon_line
from tangent_builder.rulebook.places import Place
from tangent_builder.rulebook.schema.companions import CompanionPart
from tangent_builder.rulebook.schema.perks import Feature
from tangent_builder.rules.build.build import CUSTOM_PART
from tangent_builder.rules.companions.budget import is_rank
from tangent_builder.rules.companions.creature import Creature, is_open_to_companions
from tangent_builder.text import either, signed

from .common import banned, shown

if TYPE_CHECKING:
    from tangent_builder.rules.companions.evaluated import EvaluatedCompanion
    from tangent_builder.rules.evaluation import Evaluation


class OwnersFix(Fix):
    """Its edit is to the owner, and not to the companion."""


def judge(companion: EvaluatedCompanion) -> Iterator[Finding]:
    creature, evaluation = companion.creature, companion.evaluation
    assert creature
    assert evaluation
    yield from creature.problems
    yield from _budget(companion)
    yield from _thrall(creature) if creature.thrall else _body(creature, evaluation)
    yield from _purchases(creature, evaluation)
    for key in ("thrall", "form", "function", "chassis"):
        if entry := getattr(creature, key):
            place = (key,) if getattr(creature.build, key) else ("thrall" if creature.thrall else "form",)
            fix = removal(place, label="Choose another")
            yield from banned(evaluation.build, f"{key}.{entry.id}", entry.name, "companions", place, fix)


def _found(code: Code, place: Place, message: str, fix: Fix | None = None, *, remedy: str = "") -> Finding:
    return Finding(code, "companions", place, message, fix, remedy=remedy)


def _budget(companion: EvaluatedCompanion) -> Iterator[Finding]:
    budget, spent = companion.budget, companion.spent
    if spent > budget:
        message = f"{spent} BP are spent on it, and its budget is {budget}."
        remedy = f"Give back {spent - budget} BP, or give it a rank of Companion"
        options = tuple(_more_ranks(companion))
        yield Finding(Code.OVER_BUDGET, "companions", ("budget",), message, options=options, remedy=remedy)
    elif spent < budget:
        yield _found(Code.UNSPENT, ("budget",), f"{budget - spent} of its {budget} BP are not spent.")


def _more_ranks(companion: EvaluatedCompanion) -> Iterator[Fix]:
    owner, name = companion.owner, companion.taken.name.strip()
    if not name and len(owner.companion_shares.given) > 1:
        return
    spare = (each for each in owner.companion_shares.spare if is_rank(each) and each.place[0] == "features")
    if idle := next(spare, None):
        yield OwnersFix(f"Give it {idle.label}", put((*idle.place, "choice"), name))
    elif feature := next((each for each in owner.book.features.values() if each.brings == "companion"), None):
        yield OwnersFix(f"Take {feature.name} for it", add_feature(feature.id, [name or "companion"]))


def _thrall(creature: Creature) -> Iterator[Finding]:
    thrall, build = creature.thrall, creature.build
    assert thrall
    own = {"chassis": thrall.chassis, "size": creature.own_size}
    for key in ("form", "function", "chassis", "size"):
        if getattr(build, key) not in (None, "", own.get(key)):
            message = f"{thrall.name} is a finished creature, so it takes no {key}."
            yield _found(Code.NOT_OFFERED, (key,), message, removal((key,)), remedy="Remove one or the other")
    speeds = ", ".join(f"{mode} {feet} ft" for mode, feet in thrall.speed.items())
    message = (
        f"It is a thrall, which the book gives no price. The {thrall.name} has "
        f"Agility {signed(thrall.agility)}; {speeds}; "
        f"{thrall.attack}: {weapon_line(thrall.weapon)}. {thrall.summary}"
    )
    place, entries = ("thrall",), (f"thrall.{thrall.id}",)
    yield Finding(
        Code.GM_APPROVAL,
        "companions",
        place,
        message,
        removal(place),
        thrall.id,
        awaits="approval",
        entries=entries,
    )


def _body(creature: Creature, evaluation: Evaluation) -> Iterator[Finding]:
    book, build, form, chassis = creature.book, creature.build, creature.form, creature.chassis
    if not (build.chassis or build.form or build.thrall):
        options = tuple(
            Fix(each.name, put(("chassis",), each.id)) for each in list(book.chassis.values())[:3]
        )
        message = "It has no chassis."
        yield Finding(
            Code.INCOMPLETE,
            "companions",
            ("chassis",),
            message,
            options=options,
            remedy="Choose one, or a form and a function",
        )
    if bool(build.form) != bool(build.function):
        has, lacks = ("form", "function") if build.form else ("function", "form")
        message = f"It has a {has} and no {lacks}, and the two go together."
        yield _found(
            Code.INCOMPLETE,
            (lacks,),
            message,
            removal((has,), label=f"Remove the {has}"),
            remedy=f"Choose a {lacks}",
        )
    if form and chassis and chassis.id not in form.chassis:
        names = either(book.chassis[each].name for each in form.chassis)
        message = f"The {form.name} form needs a {names} chassis, not a {chassis.name} one."
        yield _found(
            Code.PREREQUISITE, ("chassis",), message, removal(("chassis",), label="Use the form's own")
        )
    if chassis and chassis.needs and not evaluation.profile.held(f"part.{chassis.needs}"):
        part = book.parts[chassis.needs]
        fix = Fix(f"Add it for {part.bp} BP", append("parts", TakenPart(id=part.id)))
        yield Finding(
            Code.PREREQUISITE,
            "companions",
            ("chassis",),
            f"A {chassis.name} chassis needs {part.name}.",
            fix,
            part.id,
        )
    usual = removal(("size",), label=f"Make it {book.sizes[creature.own_size].name}")
    if build.size in book.sizes and build.size != creature.size:
        sizes = either(book.sizes[each].name for each in book.companion_numbers.size_bp)
        yield _found(
            Code.NOT_OFFERED,
            ("size",),
            f"A companion is {sizes}, not {book.name(f'size.{build.size}')}.",
            usual,
        )
    elif (function := creature.function) and function.sizes and creature.size not in function.sizes:
        sizes = either(book.sizes[each].name for each in function.sizes)
        fix = Fix(f"Make it {book.sizes[function.sizes[0]].name}", put(("size",), function.sizes[0]))
        message = f"A {function.name} needs to be {sizes}, and it is {book.sizes[creature.size].name}."
        yield _found(Code.PREREQUISITE, ("size",), message, fix)


def _purchases(creature: Creature, evaluation: Evaluation) -> Iterator[Finding]:
    book, chassis = creature.book, creature.chassis
    for holding in (holding for stack in evaluation.build.stacks for holding in stack.bought):
        entry, place, fix = holding.entry, holding.place, removal(holding.place)
        if isinstance(entry, Feature) and not is_open_to_companions(book, entry):
            yield Finding(
                Code.NOT_OFFERED,
                "companions",
                place,
                f"{entry.name} is not for companions.",
                fix,
                entry.id,
                remedy="Remove it",
            )
        elif not isinstance(entry, CompanionPart):
            continue
        elif entry.id == CUSTOM_PART and holding.source:
            notes = shown(creature.build.parts[int(place[1])].notes).removesuffix(".")
            message = f"{entry.name} is a custom part for {entry.bp} BP" + (f': "{notes}".' if notes else ".")
            yield Finding(Code.GM_APPROVAL, "companions", place, message, fix, awaits="approval")
        elif entry.bp < 0:
            message = f"{entry.name} gives {-entry.bp} BP, which the book prices only inside a form. "
            message += entry.summary
            yield Finding(
                Code.GM_APPROVAL,
                "companions",
                place,
                message,
                fix,
                entry.id,
                remedy="Remove it",
                entries=(holding.ref,),
            )
        elif entry.chassis and chassis and chassis.id != entry.chassis and chassis.needs != entry.id:
            message = f"{entry.name} needs a {book.chassis[entry.chassis].name} chassis."
            yield Finding(Code.PREREQUISITE, "companions", place, message, fix, entry.id)
    yield from _armor(evaluation)
    if creature.build.vitality > 0 and chassis and chassis.pools == "health":
        message = f"A {chassis.name} companion has no Vitality, so the BP spent on it do nothing."
        yield _found(Code.ADVICE, ("vitality",), message, removal(("vitality",), label="Take them back"))


def _armor(evaluation: Evaluation) -> Iterator[Finding]:
    profile = evaluation.profile
    fitting = [part for part in evaluation.book.parts.values() if part.wears_armor]
    if any(profile.held(f"part.{part.id}") for part in fitting):
        return
    for owned in profile.equipped:
        if owned.item.armor:
            buy = Fix(f"Add it for {fitting[0].bp} BP", append("parts", TakenPart(id=fitting[0].id)))
            message = f"To wear {owned.label} it needs {fitting[0].name}."
            yield Finding(
                Code.PREREQUISITE,
                "companions",
                owned.place,
                message,
                removal(owned.place),
                owned.item.id,
                options=(buy,),
            )
