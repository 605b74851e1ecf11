"""Which prerequisites Finish buys, and when. The purchase planner says how."""

from collections.abc import Iterable, Sequence

from tangent_builder.character.edits import Edit, combine
from tangent_builder.planning.purchase_plan import plan_to_supply
from tangent_builder.rulebook.rulebook import lists_feature
from tangent_builder.rulebook.schema.archetypes import Archetype
from tangent_builder.rulebook.schema.mechanics import NeedsEntry, Requirement
from tangent_builder.rules.stats.prerequisites import all_met
from tangent_builder.rules.stats.ranks import rank_cap

from .draft import Draft

_PLAN_EFFORT = 5
"""About how many evaluations a plan takes."""


def best_key(draft: Draft, options: Sequence[str], archetype: Archetype) -> str | None:
    def worth(name: str) -> float:
        score = draft.now.stat(f"ability.{name}").value
        return (
            -9 if score is None else score + 3 * (name in archetype.primary) + (name in archetype.secondary)
        )

    return max(options, key=worth, default=None)


def supply(draft: Draft, needs: Iterable[Requirement], archetype: Archetype, pick: str = "") -> Edit:
    """An edit that meets the needs, or does nothing. The draft judges whether it is allowed."""
    needs, book = tuple(needs), draft.book
    if all_met(draft.now.profile.unequipped, needs, pick) or not draft.may_judge(_PLAN_EFFORT):
        return combine()
    offered = (book.skills_in(each.among) for each in archetype.skill_picks)
    disciplines = {book.skills[skill].discipline for skill in set(archetype.skills).union(*offered)}
    favorites = {book.skills[skill].discipline for skill in archetype.priorities.skills}
    luck = {discipline: draft.dice.random() for discipline in book.disciplines}

    def liking(option: str) -> float:
        suits = 3 * (option in archetype.primary) + (option in archetype.secondary) + (option in disciplines)
        return suits + (option in favorites) + luck.get(option, 0)

    if not (plan := plan_to_supply(draft.now, needs, pick, liking)):
        return combine()
    # What the player has lowered stays so.
    before, after = draft.character, plan.edit(draft.character)
    kept = all(after.abilities.get(name) == bought for name, bought in before.abilities.items() if bought < 0)
    return plan.edit if kept else combine()


def meet_needs(draft: Draft, archetype: Archetype) -> None:
    """What the choices so far ask for."""
    build, book = draft.now.build, draft.book
    asked = [(entry.requires, "") for entry in build.backgrounds.values()]
    asked += [(s.first.entry.requires, next(iter(s.first.chosen), "")) for s in build.stacks if s.bought]
    skills = [skill for skill, rank in build.ranks.items() if rank > 0]
    skills += [
        book.invocations[key].skill or "" for key in draft.character.invocations if key in book.invocations
    ]
    asked += [(book.skills[skill].requires, "") for skill in sorted(skills) if skill in book.skills]
    for needs, pick in asked:
        if draft.now.faults:
            draft.attempt(
                supply(draft, needs, archetype, pick), lambda after: len(after.faults) < len(draft.now.faults)
            )


def take_up(draft: Draft, archetype: Archetype) -> None:
    """The powers that the archetype rests on, if the character's people can teach them."""
    if draft.now.stat("meta_level").number > 0:
        for needs in (archetype.requires, *(draft.book.skills[skill].requires for skill in archetype.skills)):
            draft.attempt(supply(draft, needs, archetype))


def awaken_if_free(draft: Draft, archetype: Archetype) -> None:
    """Where free picks are good for little but powers, they are taken early, so that skills can follow."""
    profile = draft.now.profile
    for allowance, left in draft.now.prices.left.items():
        among = allowance.picks.among if allowance.picks and left else ()
        listed = [feature for feature in draft.book.features.values() if lists_feature(among, feature)]
        plain = [f for f in listed if not (f.gm or f.choice) and all_met(profile, f.requires)]
        gifts = [NeedsEntry(has=f"feature.{feature.id}") for feature in listed if feature.key_abilities]
        if len(plain) < left and profile.stat("meta_level").number > 0:
            draft.attempt(supply(draft, gifts[:1], archetype))


def widen_pools(draft: Draft, archetype: Archetype) -> None:
    """Opens more skills for a pool that could otherwise be spent only on very high ranks."""
    book = draft.book
    for pool in draft.now.pools.values():
        listed = [skill for skill in book.skills.values() if pool.lists(skill.id)]
        for skill in draft.shuffled(listed):
            profile, advised = draft.now.profile, book.numbers.advised_rank
            room = sum(min(rank_cap(profile, s)[0], advised) for s in listed if all_met(profile, s.requires))
            if pool.picks_left or room >= pool.left:
                break
            if rank_cap(profile, skill)[0] > 0:
                draft.attempt(supply(draft, skill.requires, archetype))
