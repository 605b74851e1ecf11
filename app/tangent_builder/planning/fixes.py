"""Every way out of a finding, with its price. Each takes an evaluation, so only when asked for."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field

from tangent_builder.campaign.findings import Code, Finding, Fix
from tangent_builder.character.advancement import FixedAtCreation
from tangent_builder.character.companions import in_companion
from tangent_builder.character.edits import Edit, combine, put, set_ranks
from tangent_builder.character.model import BACKGROUNDS
from tangent_builder.character.respelling import respell_id, respell_key
from tangent_builder.rulebook.schema.perks import Disadvantage, Level
from tangent_builder.rules import Evaluation
from tangent_builder.rules.costs.pools import Pool
from tangent_builder.rules.judge.limits import PEAKS
from tangent_builder.rules.judge.peaks import MEASURES
from tangent_builder.rules.preview import Preview, preview
from tangent_builder.text import counted, signed

from .lowering import plan_to_lower
from .offers import Offer
from .purchase_plan import Plan, plan_to_meet, plan_with_needs
from .training import pay_otherwise

# More than this is a list to pick from in its step, and no obvious fix.
_MOST_OPTIONS = 3
_OPENED_BY = {"specializations": "specialization", "special_abilities": "special-ability"}


@dataclass(frozen=True)
class PricedFix:
    """A fix for a finding, with what it costs."""

    label: str
    edit: Edit = field(compare=False)
    price: int
    """How many fewer BP are left afterwards."""
    steps: tuple[str, ...] = ()

    @property
    def price_text(self) -> str:
        """Empty where no BP change hands."""
        return f"{self.price if self.price > 0 else signed(-self.price)} BP" if self.price else ""


def fixes_for(evaluation: Evaluation, finding: Finding) -> list[PricedFix]:
    """Those that keep the player's choice come ahead of the one that gives it up."""
    if finding.stage is not None:
        return []  # It is mended at its own stage.
    found = [*_planned(evaluation, finding), *_lowered(evaluation, finding)]
    more = _MORE[finding.code](evaluation, finding) if finding.code in _MORE else ()
    for fix in (*more, *finding.options, *filter(None, [finding.fix])):
        change = preview(evaluation, fix.edit)
        if _suits_the_award(change):
            found.append(PricedFix(fix.label, fix.edit, change.cost))
    return found


def _suits_the_award(change: Preview) -> bool:
    """Ruling P1: it takes no second step, and undoes nothing of an earlier stage."""
    stage = change.before.rules.stage
    if not (stage and stage.number):
        return True
    try:
        stage.record_with(change.after.character)
    except FixedAtCreation:
        return False
    return not any(fault.code in (Code.AWARD_STEP, Code.OUT_OF_RANGE) for fault in change.new_faults)


def _planned(evaluation: Evaluation, finding: Finding) -> Iterator[PricedFix]:
    plan: Plan | None = None
    if finding.needs and finding.code == Code.PREREQUISITE and finding.place[0] == "companions":
        yield from _planned_for_companion(evaluation, finding)
        return
    if finding.needs:
        plan = plan_to_meet(evaluation, finding)
    elif finding.code == Code.PREREQUISITE and (opens := _OPENED_BY.get(str(finding.place[0]))):
        openers = (
            Offer(evaluation, f, "features") for f in evaluation.book.features.values() if f.opens == opens
        )
        plans = (plan_with_needs(offer, [str(pick) for pick in finding.place[1:]]) for offer in openers)
        plan = min(filter(None, plans), key=lambda plan: plan.price, default=None)
    # Buying a level that needs approval itself would only swap one finding for another.
    if plan and not (finding.code == Code.TECH_LEVEL and plan.needs_approval):
        label = "Buy the Tech Level" if finding.code == Code.TECH_LEVEL else "Take what it needs"
        asks = ("This needs the GM's approval.",) * plan.needs_approval
        yield PricedFix(label, plan.edit, plan.price, (*plan.steps, *asks))


def _planned_for_companion(evaluation: Evaluation, finding: Finding) -> Iterator[PricedFix]:
    """It costs the companion's BP, and none of the owner's."""
    index = int(finding.place[1])
    nested = evaluation.companions[index].evaluation
    if nested and (plan := plan_to_meet(nested, finding._replace(place=finding.place[3:]))):
        label = f"Give it what it needs, for {plan.price} of its BP"
        yield PricedFix(label, in_companion(index, plan.edit), 0, tuple(plan.steps))


def _lowered(evaluation: Evaluation, finding: Finding) -> Iterator[PricedFix]:
    """Ruling C20: down to the campaign's limit, or to where it no longer stands out."""
    if not (measure := next((each for each in MEASURES if finding.place == (PEAKS, each)), None)):
        return
    limits = evaluation.rules.limits if finding.code == Code.POWER_MAX else evaluation.book.numbers.outliers
    if plan := plan_to_lower(evaluation, measure, getattr(limits, measure)):
        first, *more = plan.steps
        label = f"{first}, and {counted(len(more), 'more change')}" if more else first
        yield PricedFix(label, plan.edit, plan.price, tuple(plan.steps) if more else ())


def _nearest(evaluation: Evaluation, finding: Finding) -> Iterator[Fix]:
    character, place, new = evaluation.character, finding.place, finding.nearest
    if not new:
        return
    if finding.code == Code.UNKNOWN_KEY:
        edit = respell_key(character, place, new)
    else:
        edit = respell_id(character, place, finding.subject, new)
    if edit:
        yield Fix(f'Use "{new}"', edit)


def _pool_of(evaluation: Evaluation, finding: Finding) -> Pool:
    return next(evaluation.pools[kind] for kind in BACKGROUNDS if kind == finding.place[1])


def _to_bp(evaluation: Evaluation, pool: Pool, skill: str, ranks: int) -> Edit:
    bought = evaluation.character.skills.bp.get(skill, 0)
    return combine(
        set_ranks(pool.kind, skill, pool.ranks[skill] - ranks), set_ranks("bp", skill, bought + ranks)
    )


def _other_pools(evaluation: Evaluation, pool: Pool, skills: list[str], ranks: int) -> Iterator[Fix]:
    """Only where that costs less than buying so many ranks."""
    edit, bought = pay_otherwise(evaluation, pool.kind, skills), evaluation.character.skills.bp
    if sum(edit(evaluation.character).skills.bp.values()) < sum(bought.values()) + ranks:
        yield Fix("Let the cheapest pools pay", edit)


def _unlisted_skill(evaluation: Evaluation, finding: Finding) -> Iterator[Fix]:
    pool, skill = _pool_of(evaluation, finding), finding.subject
    ranks = pool.ranks[skill]
    yield from _other_pools(evaluation, pool, [skill], ranks)
    yield Fix("Pay with BP", _to_bp(evaluation, pool, skill, ranks))


def _overspent(evaluation: Evaluation, finding: Finding) -> Iterator[Fix]:
    """Fills the pool afresh with what it can pay for, and buys the rest."""
    pool = _pool_of(evaluation, finding)
    filled, over = pool._replace(ranks={}), {}
    for skill, ranks in sorted(pool.ranks.items(), key=lambda item: (-item[1], item[0])):
        kept = min(ranks, filled.room(skill) if pool.lists(skill) else 0)
        filled = filled._replace(ranks={**filled.ranks, skill: kept})
        if ranks > kept:
            over[skill] = ranks - kept
    yield from _other_pools(evaluation, pool, list(pool.ranks), sum(over.values()))
    label = f"Buy {counted(sum(over.values()), 'rank')} with BP"
    yield Fix(label, combine(*(_to_bp(evaluation, pool, skill, ranks) for skill, ranks in over.items())))


def _open_choice(evaluation: Evaluation, finding: Finding) -> Iterator[Fix]:
    if finding.place[-1] != "choice":
        yield from _levels(evaluation, finding)
        return
    build, place = evaluation.build, finding.place[:-1]
    if place[0] == "companions" and (nested := evaluation.companions[int(place[1])].evaluation):
        build, place = nested.build, place[3:]
    choice = next(held.choice for held in build.holdings if held.place == place and not held.granted_by)
    options = evaluation.book.options(choice) if choice and choice.count == 1 else {}
    if len(options) <= _MOST_OPTIONS:
        yield from (Fix(f"Choose {name}", put(finding.place, pick)) for pick, name in options.items())


def _levels(evaluation: Evaluation, finding: Finding) -> Iterator[Fix]:
    """For a disadvantage whose value fits several levels, or none: the level meant, and the nearest."""
    match finding.place:
        case ("disadvantages", int(index)):
            taken = evaluation.character.disadvantages[index]
            entry: Disadvantage = evaluation.book.disadvantages[taken.id]
        case _:
            return
    if finding.code == Code.NOT_OFFERED and finding not in evaluation.build.problems:
        return  # The level is right; the finding is about its choice.

    def value(level: Level) -> int:
        return min(max(taken.bp, level.bp), level.up_to or level.bp)

    least = min(abs(value(level) - taken.bp) for level in entry.levels)
    meant = [taken.level] if taken.level else evaluation.book.level_names(entry.id, taken.bp)
    nearest = [level for level in entry.levels if level.name.casefold() in map(str.casefold, meant)]
    nearest += [each for each in entry.levels if abs(value(each) - taken.bp) == least and each not in nearest]
    for level in nearest[:_MOST_OPTIONS]:
        edit = put(finding.place, taken.model_copy(update={"bp": value(level), "level": level.name}))
        yield Fix(f"Make it {level.name}" if len(entry.levels) > 1 else f"Make it {value(level)} BP", edit)


_MORE: dict[Code, Callable[[Evaluation, Finding], Iterator[Fix]]] = {
    Code.UNKNOWN_ID: _nearest,
    Code.UNKNOWN_KEY: _nearest,
    Code.POOL_SKILL: _unlisted_skill,
    Code.POOL_OVERSPENT: _overspent,
    Code.INCOMPLETE: _open_choice,
    Code.NOT_OFFERED: _levels,
}
