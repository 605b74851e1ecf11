"""Take what it needs: the purchases that make missing prerequisites hold."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache, partial
from itertools import count
from typing import NamedTuple

from tangent_builder.campaign.findings import Code, Finding, Severity
from tangent_builder.character import edits
from tangent_builder.character.edits import Edit
from tangent_builder.character.model import POOLS
from tangent_builder.rulebook.places import Place
from tangent_builder.rulebook.schema.base import Ref, id_of, kind_of
from tangent_builder.rulebook.schema.equipment import Augmentation
from tangent_builder.rulebook.schema.mechanics import (
    CHOICE,
    NeedsAny,
    NeedsEntry,
    NeedsRanks,
    NeedsStat,
    Requirement,
)
from tangent_builder.rules import Evaluation
from tangent_builder.rules.build.holdings import Stack
from tangent_builder.rules.preview import Preview
from tangent_builder.rules.stats.prerequisites import (
    PrerequisiteStatus,
    applicable,
    profile_without,
    status_of,
)
from tangent_builder.rules.stats.profile import Profile
from tangent_builder.rules.stats.ranks import rank_cap
from tangent_builder.text import either

from .offers import Offer
from .training import train_to

# A pack could ask for any number of something that has no limit.
_MOST_PURCHASES = 20
# Homebrew can ask for what only more of itself gives, so the search has an end.
_LONGEST_PLAN = 40
_MOST_SEARCHES = 400
# How many skills are priced in full where any of several would do.
_SKILLS_TRIED = 3

_View = Callable[[Evaluation], Profile]
Liking = Callable[[str], float]
"""How well a discipline, ability or other option suits the character, where a need leaves it open."""


def _indifferent(_option: str) -> float:
    return 0


class Plan(NamedTuple):
    edit: Edit
    steps: list[str]
    """One line for each purchase, with what is needed ahead of what needs it."""
    price: int
    """How many fewer BP are left afterwards."""
    needs_approval: bool


@dataclass(frozen=True)
class _Draft:
    """A plan under way. Steps are kept by what they raise, so that raising a score twice is one step."""

    start: Evaluation
    now: Evaluation
    edits: tuple[Edit, ...]
    steps: dict[object, str]
    liking: Liking = _indifferent
    searches: Iterator[int] = field(default_factory=count)
    """Shared by all the drafts of one plan."""

    def then(self, edit: Edit) -> "_Draft":
        now = self.now.of(edit(self.now.character))
        return replace(self, now=now, edits=(*self.edits, edit))

    def noted(self, key: object, step: str) -> "_Draft":
        return replace(self, steps={**self.steps, key: step})


def plan_for(offer: Offer, picks: Sequence[str] = ()) -> Plan | None:
    """Buys what is missing, then the entry. None if nothing is missing, or no legal way leads there."""
    start = _Draft(offer.evaluation, offer.evaluation, (), {})
    done = _take(start, offer, tuple(picks) or offer.suggested_picks, only_if_lacking=True)
    return _finished(done)


def plan_with_needs(offer: Offer, picks: Sequence[str]) -> Plan | None:
    """Like `plan_for`, but it takes the entry even where nothing is missing."""
    return _finished(_take(_Draft(offer.evaluation, offer.evaluation, (), {}), offer, tuple(picks)))


def plan_to_meet(evaluation: Evaluation, finding: Finding) -> Plan | None:
    """Buys what a finding says is missing for something that the character has already."""
    # These are all judged on one profile, and many ask for the same thing, so they share a plan.
    shared = finding.place[0] in ("skills", "invocations")
    whose = (("skills",), "") if shared else (finding.place, finding.subject)
    return _plan_to_meet(evaluation, finding.needs, finding.pick, *whose)


def plan_to_supply(
    evaluation: Evaluation, needs: Iterable[Requirement], pick: str, liking: Liking
) -> Plan | None:
    """Buys what these needs ask for, ahead of whatever has them."""
    start = _Draft(evaluation, evaluation, (), {}, liking)
    return _finished(_meet(start, needs, pick, lambda now: now.profile.unequipped))


@lru_cache(maxsize=4)
def _plan_to_meet(
    evaluation: Evaluation, needs: tuple[Requirement, ...], pick: str, place: Place, entry_id: str
) -> Plan | None:
    view = partial(_judged_on, place, entry_id)
    return _finished(_meet(_Draft(evaluation, evaluation, (), {}), needs, pick, view))


def _finished(draft: _Draft | None) -> Plan | None:
    if not (draft and draft.steps):
        return None
    change = Preview(draft.start, draft.now)
    if _breaks_a_rule(change):
        return None
    asks = any(fault.severity is Severity.APPROVAL for fault in change.new_faults)
    return Plan(edits.combine(*draft.edits), list(draft.steps.values()), change.cost, asks)


def _breaks_a_rule(change: Preview) -> bool:
    """Finding the BP, and a choice that is the player's own text, are left to the player."""
    return any(
        fault.severity is Severity.ILLEGAL and fault.code not in (Code.OVER_BUDGET, Code.INCOMPLETE)
        for fault in change.new_faults
    )


def _stack_at(evaluation: Evaluation, place: Place, entry_id: str) -> Stack | None:
    stacks = (stack for stack in evaluation.build.stacks if stack.first.entry.id == entry_id)
    return next((stack for stack in stacks if any(held.place == place for held in stack.bought)), None)


def _judged_on(place: Place, entry_id: str, evaluation: Evaluation) -> Profile:
    if place[0] == "items":
        return evaluation.profile
    profile, stack = evaluation.profile.unequipped, _stack_at(evaluation, place, entry_id)
    return profile_without(profile, stack) if stack else profile


def _meet(draft: _Draft, needs: Iterable[Requirement], pick: str, view: _View) -> _Draft | None:
    # Entries may raise stats, and anything may settle an "any", so those wait their turn.
    asked = applicable(needs, pick)
    for need in sorted(asked, key=lambda need: (isinstance(need, NeedsAny), isinstance(need, NeedsStat))):
        for _ in range(_MOST_PURCHASES):
            if status_of(view(draft.now), need, pick) is not PrerequisiteStatus.UNMET:
                break
            if len(draft.edits) > _LONGEST_PLAN or next(draft.searches) > _MOST_SEARCHES:
                return None
            if not (further := _cheapest(draft, _ways(draft, need, pick, view))):
                return None
            draft = further
        else:
            return None
    return draft


def _cheapest(draft: _Draft, ways: Iterable[_Draft | None]) -> _Draft | None:
    def burden(way: _Draft) -> tuple[int, int, int]:
        return -way.now.ledger.left, len(way.now.faults), way.now.build.ranks.total()

    legal = (way for way in ways if way and not _breaks_a_rule(Preview(draft.now, way.now)))
    return min(legal, key=burden, default=None)


def _ways(draft: _Draft, need: Requirement, pick: str, view: _View) -> Iterator[_Draft | None]:
    """Each brings the requirement closer. Nothing buys a body or the GM's word."""
    match need:
        case NeedsAny():
            yield from (_meet(draft, (part,), pick, view) for part in need.any)
        case NeedsStat():
            yield from _raise_stat(draft, need, view)
        case NeedsRanks():
            skills = draft.now.book.skills_in((need.ranks_in.replace(CHOICE, pick),))
            yield from (_train(draft, skill, need.min) for skill in _nearest(draft.now, skills, need.min))
        case NeedsEntry() if need.skill_min:
            yield from _take_for_a_skill(draft, need)
        case NeedsEntry() if offer := _offer(draft.now, need.has):
            wanted = need.choice.replace(CHOICE, pick)
            growing = [stack.first.picks for stack in offer.held if stack.rank < need.ranks]
            yield _take(
                draft, offer, (wanted,) if wanted else next(iter(growing), offer.best_picks(draft.liking))
            )


def _offer(evaluation: Evaluation, ref: Ref) -> Offer | None:
    entry, species = evaluation.book.perk(ref), evaluation.build.species
    match kind_of(ref):
        case "feature":
            return Offer(evaluation, entry, "features")
        case "augmentation":
            return Offer(evaluation, entry, "augmentations")
        case "item":
            return Offer(evaluation, entry, "property")
        case "trait" if species:
            return Offer(evaluation, entry, "species", species.id)
    return None


def _take(
    draft: _Draft, offer: Offer, picks: tuple[str, ...], *, only_if_lacking: bool = False
) -> _Draft | None:
    """The entry goes in first, so that its needs are judged just as they will be on the finished build."""
    entry, known = offer.entry, {held.place for held in draft.now.build.holdings}
    draft = draft.then(offer.take(picks))
    added = (held for held in draft.now.build.holdings if held.entry is entry and held.place not in known)
    if not (held := next(added, None)) or not (stack := _stack_at(draft.now, held.place, entry.id)):
        return None
    by_rank = entry.requires_at_rank.items() if isinstance(entry, Augmentation) else ()
    needs = [*entry.requires, *(need for rank, more in by_rank if stack.rank >= rank for need in more)]
    met = _meet(draft, needs, next(iter(held.chosen), ""), partial(_judged_on, held.place, entry.id))
    if not met or (only_if_lacking and met is draft):
        return None
    unnamed = f", and name its {entry.choice.noun}" if entry.choice and not picks else ""
    met = met.noted((held.ref, held.pick_key, held.location), f"Take {stack.label}{unnamed}")
    return _with_key_ability(met) if getattr(entry, "key_abilities", ()) else met


def _take_for_a_skill(draft: _Draft, need: NeedsEntry) -> Iterator[_Draft | None]:
    now, choice = draft.now, draft.now.book.perk(need.has).choice
    options = now.book.options(choice).keys() & now.book.skills.keys() if choice else set()
    held = {skill for stack in now.profile.held(need.has) for skill in stack.first.chosen} & options
    behind = sorted(skill for skill in held if now.build.ranks[skill] < need.skill_min)
    yield from (_train(draft, skill, need.skill_min) for skill in behind)
    for skill in _nearest(now, options - held, need.skill_min):
        if (trained := _train(draft, skill, need.skill_min)) and (offer := _offer(trained.now, need.has)):
            yield _take(trained, offer, (skill,))


def _with_key_ability(draft: _Draft) -> _Draft:
    profile = draft.now.profile.unequipped
    options = [name for name in profile.key_ability_options if name not in profile.non_abilities]
    if profile.key_ability or draft.now.character.key_ability or not options:
        return draft
    best = max(options, key=lambda name: profile.stat(f"ability.{name}").number + draft.liking(name))
    step = f"Make {profile.book.abilities[best].name} the key ability"
    return draft.then(edits.put(("key_ability",), best)).noted("key_ability", step)


def _raise_stat(draft: _Draft, need: NeedsStat, view: _View) -> Iterator[_Draft | None]:
    if need.stat == "ability.key":
        draft = _with_key_ability(draft)
        if not draft.now.profile.key_ability:
            return
    stat, character = view(draft.now).stat(need.stat), draft.now.character
    kind, name, short = kind_of(stat.key), id_of(stat.key), need.min - stat.number
    if stat.value is None:
        return
    if short <= 0:
        yield draft
        return
    if kind == "ability":
        edit = edits.set_ability(name, character.abilities.get(name, 0) + short)
    elif kind == "check":
        edit = edits.set_check(name, character.checks.get(name, 0) + short)
    elif kind == "tech_level":
        edit = edits.put(("extra_tech_levels",), character.extra_tech_levels + short)
    else:
        for feature in draft.now.book.features.values():
            if any(
                effect.to == stat.key and effect.add > 0 and not effect.when for effect in feature.effects
            ):
                offer = Offer(draft.now, feature, "features")
                yield _take(draft, offer, offer.suggested_picks)
        return
    yield draft.then(edit).noted(stat.key, f"Raise {stat.name} to {need.min}")


def _nearest(evaluation: Evaluation, skills: Iterable[str], rank: int) -> list[str]:
    """The few that are likely to reach the rank for the fewest BP."""
    book, profile = evaluation.book, evaluation.profile

    def distance(skill: str) -> tuple[bool, int, int, str]:
        locked = any(
            status_of(profile, need) is PrerequisiteStatus.UNMET for need in book.skills[skill].requires
        )
        short = rank - evaluation.build.ranks[skill]
        free = sum(pool.room(skill) for pool in evaluation.pools.values())
        return locked, max(short - free, 0), short, skill

    possible = (skill for skill in skills if rank <= rank_cap(profile, book.skills[skill])[0])
    return sorted(possible, key=distance)[:_SKILLS_TRIED]


def _train(draft: _Draft, skill_id: str, rank: int) -> _Draft | None:
    skill = draft.now.book.skills[skill_id]
    opened = _meet(draft, skill.requires, "", lambda evaluation: evaluation.profile)
    if not opened or rank <= opened.now.build.ranks[skill_id]:
        return opened
    trained = opened.then(train_to(opened.now, skill_id, rank))
    return trained.noted(
        f"skill.{skill_id}", f"Raise {skill.name} to rank {rank} ({_payers(trained, skill_id)})"
    )


def _payers(draft: _Draft, skill: str) -> str:
    before, after = draft.start.character.skills, draft.now.character.skills
    return either(
        (
            f"{added} with BP" if pool == "bp" else f"{added} from {draft.now.pools[pool].giver}"
            for pool in POOLS
            if (added := after.of(pool).get(skill, 0) - before.of(pool).get(skill, 0)) > 0
        ),
        "and",
    )
