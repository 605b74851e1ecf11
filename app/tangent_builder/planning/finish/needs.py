"""Buying what a prerequisite asks for."""

from collections.abc import Iterable, Sequence

from tangent_builder.character.edits import Edit, add_feature, combine, put
from tangent_builder.rulebook.places import Place
from tangent_builder.rulebook.rulebook import lists_feature
from tangent_builder.rulebook.schema.archetypes import Archetype
from tangent_builder.rulebook.schema.base import id_of, kind_of
from tangent_builder.rulebook.schema.mechanics import (
    CHOICE,
    NeedsAny,
    NeedsEntry,
    NeedsRanks,
    NeedsStat,
    Requirement,
)
from tangent_builder.rules.stats.prerequisites import PrerequisiteStatus, all_met, applicable, status_of
from tangent_builder.rules.stats.ranks import rank_cap

from .draft import Draft, number_at


def best_key(draft: Draft, options: Sequence[str], archetype: Archetype) -> str | None:
    def worth(name: str) -> float:
        score = draft.now.stat(f"ability.{name}").value
        return (
            -9 if score is None else score + 3 * (name in archetype.primary) + (name in archetype.secondary)
        )

    return max(options, key=worth, default=None)


def supply(draft: Draft, needs: Iterable[Requirement], archetype: Archetype, pick: str = "") -> Edit:
    """An edit that meets those of the needs that BP can meet. The draft judges whether it is allowed."""
    profile = draft.now.profile.unequipped
    unmet = [
        need for need in applicable(needs, pick) if status_of(profile, need, pick) is PrerequisiteStatus.UNMET
    ]
    return combine(*(_supply(draft, need, archetype, pick) for need in unmet))


def _at_least(place: Place, number: int) -> Edit:
    """Two needs may ask for one number, and the higher must stand."""
    return lambda character: put(place, max(number, number_at(character, place)))(character)


def _supply(draft: Draft, need: Requirement, archetype: Archetype, pick: str) -> Edit:
    ranks = draft.now.build.ranks
    match need:
        case NeedsAny():
            return _supply(draft, need.any[0], archetype, pick)
        case NeedsStat() if id_of(need.stat) in draft.book.abilities:
            place, score = ("abilities", id_of(need.stat)), draft.now.stat(need.stat).value
            if score is not None and (bought := number_at(draft.character, place)) >= 0:
                return _at_least(place, bought + need.min - score)
        case NeedsRanks():
            skills = sorted(draft.book.skills_in((need.ranks_in.replace(CHOICE, pick),)))
            skill = max(skills, key=lambda skill: ranks[skill], default="")
            if skill and (bought := number_at(draft.character, ("skills", "bp", skill))) >= 0:
                return _at_least(("skills", "bp", skill), bought + need.min - ranks[skill])
        case NeedsEntry() if kind_of(need.has) == "feature":
            return _feature(draft, need, archetype, pick)
    return combine()


def _feature(draft: Draft, need: NeedsEntry, archetype: Archetype, pick: str) -> Edit:
    book, feature = draft.book, draft.book.features[id_of(need.has)]
    choice = need.choice.replace(CHOICE, pick)
    if feature.choice and not choice:
        offered = (book.skills_in(each.among) for each in archetype.skill_picks)
        liked = {book.skills[skill].discipline for skill in set(archetype.skills).union(*offered)}
        choice = next(iter(draft.ranked(book.options(feature.choice), liked.__contains__)), "")
    edits = [
        supply(draft, feature.requires, archetype, choice),
        add_feature(feature.id, [choice] if choice else []),
    ]
    if feature.key_abilities and not draft.character.key_ability:
        species = draft.now.build.species
        options = (species and species.key_abilities) or feature.key_abilities
        edits.append(put(("key_ability",), best_key(draft, options, archetype)))
    return combine(*edits)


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
        for skill in draft.ranked(listed, lambda _: 0):
            profile, advised = draft.now.profile, book.numbers.advised_rank
            room = sum(min(rank_cap(profile, s)[0], advised) for s in listed if all_met(profile, s.requires))
            if pool.picks_left or room >= pool.left:
                break
            if rank_cap(profile, skill)[0] > 0:
                draft.attempt(supply(draft, skill.requires, archetype))
