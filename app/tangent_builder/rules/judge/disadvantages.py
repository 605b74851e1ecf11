"""Disadvantages whose BP are the GM's to give, or that something else undoes: ruling C11."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from fractions import Fraction
from typing import TYPE_CHECKING

from tangent_builder.campaign.findings import Code, Finding, Fix, Step, removal
from tangent_builder.character.edits import combine, put, remove
from tangent_builder.rulebook.schema.mechanics import Effect
from tangent_builder.rulebook.schema.perks import Disadvantage
from tangent_builder.rules.build.holdings import Holding
from tangent_builder.text import either

if TYPE_CHECKING:
    from tangent_builder.rules.evaluation import Evaluation

STEP: Step = "disadvantages"
_MOST_WEIGHED = 12
"""Each purchase that is weighed prices the whole build again."""


def judge(evaluation: Evaluation) -> Iterator[Finding]:
    paying: dict[str, tuple[Disadvantage, dict[Holding, int]]] = {}
    for holding, bp in evaluation.ledger.given.items():
        if bp > 0 and isinstance(entry := holding.entry, Disadvantage):
            paying.setdefault(entry.id, (entry, {}))[1][holding] = bp
            yield from _offset(evaluation, holding, bp)
            yield from _bought_back(evaluation, holding, bp) if entry.only_effects else ()
    for entry, given in paying.values():
        if entry.gm_above is not None and sum(given.values()) > entry.gm_above:
            yield _agreed(entry, entry.gm_above, given)


def notes(evaluation: Evaluation) -> Iterator[Finding]:
    for holding, fitting in evaluation.build.mended.items():
        if not holding.granted_by:
            name = fitting.entry.name
            unfit = removal(*(each.place for each in fitting.stack.holdings), label=f"Remove {name}")
            message = f"{holding.label} gives no BP and has no effect while {name} is fitted."
            fix = removal(holding.place)
            yield Finding(Code.ADVICE, STEP, holding.place, message, fix, holding.entry.id, options=(unfit,))


def _agreed(entry: Disadvantage, most: int, given: dict[Holding, int]) -> Finding:
    """All of one entry count together, so that splitting it gains nothing."""
    (first, *rest), total = given, sum(given.values())
    names = either((holding.label for holding in given), "and")
    message, for_gm = (
        f"{names} {'give' if rest else 'gives'} {total} BP. Above {most}, {sets} its value."
        for sets in ("the GM sets", "you set")
    )
    others = [holding.place for holding in rest]
    if first.level and first.level.allows(most):
        fix = Fix(f"Make it {most} BP", combine(put((*first.place, "bp"), most), remove(*others)))
    else:
        fix = removal(first.place, *others)
    return Finding(
        Code.GM_APPROVAL,
        STEP,
        first.place,
        message,
        fix,
        entry.id,
        remedy="Lower it",
        basis=(total,),
        fact_for_gm=for_gm,
    )


def _offset(evaluation: Evaluation, holding: Holding, bp: int) -> Iterator[Finding]:
    refs = holding.level.offset_by if holding.level else ()
    if held := [stack.first for ref in refs for stack in evaluation.profile.held(ref)]:
        names = either(dict.fromkeys(each.entry.name for each in held), "and")
        yield _undone(holding, held, f"{holding.label} gives {bp} BP, though the character has {names}.")


def _bought_back(evaluation: Evaluation, holding: Holding, bp: int) -> Iterator[Finding]:
    """A purchase costs what its removal would give back, since free picks move.

    One that would only leave a pick unused is no part of it: the character could have that bonus anyway.
    """
    prices = evaluation.prices
    for penalty in (effect for effect in holding.effects if effect.add < 0 and not effect.when):
        raises = {held: points for held in prices.of if (points := _raises(held.effects, penalty.to))}
        cheapest = sorted(raises, key=lambda held: (Fraction(prices.of[held].bp, raises[held]), held.key))
        ranks = Counter[str]()
        for count, held in enumerate(cheapest[: min(-penalty.add, _MOST_WEIGHED)], 1):
            used = cheapest[:count]
            ranks[held.entry.name] += 1
            without = evaluation.of(remove(*(each.place for each in used))(evaluation.character)).prices
            points, cost = min(sum(map(raises.__getitem__, used)), -penalty.add), prices.total - without.total
            if Fraction(bp * points, -penalty.add) - cost >= 1 and sum(without.left.values()) == sum(
                prices.left.values()
            ):
                names = either((name + f" ×{n}" * (n > 1) for name, n in ranks.items()), "and")
                message = (
                    f"{holding.label} gives {bp} BP for {penalty.add} {evaluation.stat(penalty.to).name}, "
                    f"and {cost} BP of {names} buy {points} of that back."
                )
                yield _undone(holding, list(raises), message)
                return


def _raises(effects: tuple[Effect, ...], stat: str) -> int:
    return sum(effect.add for effect in effects if effect.to == stat and effect.add > 0 and not effect.when)


def _undone(holding: Holding, by: list[Holding], message: str) -> Finding:
    places = {each.place for each in by if not each.inborn}
    return Finding(
        Code.GM_APPROVAL,
        STEP,
        holding.place,
        message,
        removal(holding.place, label=f"Remove {holding.entry.name}"),
        holding.entry.id,
        options=(removal(*places, label="Remove what undoes it"),) if places else (),
        remedy="Keep one or the other",
        basis=tuple(sorted(each.ref for each in by)),
    )
