"""What a character is about: the archetype that it is nearest to, and the skills that follow from that."""

from tangent_builder.rulebook.schema.archetypes import Archetype
from tangent_builder.rulebook.schema.basics import Skill
from tangent_builder.rules.judge.limits import caps_passed
from tangent_builder.rules.stats.ownership import kit_limit, spending_limit
from tangent_builder.rules.stats.prerequisites import all_met
from tangent_builder.rules.stats.ranks import rank_cap
from tangent_builder.rules.stats.technology import era

from .draft import Draft
from .tuning import tuning

CORE = 5
"""A skill of at least this interest is worth BP."""


def has_talent(draft: Draft) -> bool:
    """Whether its Meta Level allows a useful rank in a discipline."""
    per_level = draft.book.numbers.discipline_ranks_per_meta_level
    return draft.now.stat("meta_level").number * per_level >= tuning().side_rank


def nearest_archetype(draft: Draft) -> Archetype:
    book, character, profile = draft.book, draft.character, draft.now.profile
    if hinted := book.archetypes.get(character.archetype or ""):
        return hinted
    ranks = draft.now.build.ranks
    scores = {name: profile.stat(f"ability.{name}").value for name in book.abilities}
    aptitude = {
        name: -9 if score is None else min(score, 2) / 2 + character.abilities.get(name, 0)
        for name, score in scores.items()
    }
    awakened, taken = bool(profile.key_ability_options), {feature.id for feature in character.features}
    ungifted = bool(character.species and character.faction) and not has_talent(draft)
    begun = bool(taken or ranks)

    def fit(archetype: Archetype) -> float:
        return (
            max(aptitude[name] for name in archetype.primary)
            + max(aptitude[name] for name in archetype.secondary) / 2
            + sum(ranks[skill] for skill in archetype.skills) / 2
            + 4 * (character.occupation in archetype.occupations)
            + (character.origin in archetype.origins)
            + (character.faction in archetype.factions) / 2
            + 3 * len(taken.intersection(archetype.features))
            + bool(archetype.requires) * ((1.5 if awakened else -6 * begun) - 9 * ungifted)
        )

    return draft.ranked(book.archetypes.values(), fit, luck=4)[0]


def ability_of(draft: Draft, skill: Skill) -> str:
    return (draft.now.profile.key_ability or "") if skill.ability == "key" else skill.ability


def usable_skills(draft: Draft) -> list[Skill]:
    profile = draft.now.profile
    barred = era(profile).barred_skills
    return [
        skill
        for skill in draft.book.skills.values()
        if draft.allows("skill", skill.id)
        and skill.id not in barred
        and ability_of(draft, skill) not in profile.non_abilities
        and draft.now.build.ranks[skill.id] >= 0
        and all_met(profile, skill.requires)
        and rank_cap(profile, skill)[0] > 0
    ]


def interests(draft: Draft, archetype: Archetype) -> dict[str, float]:
    """How much the character wants each skill that it can use, the most wanted first."""
    book, build, taste = draft.book, draft.now.build, tuning()
    usable = usable_skills(draft)
    favored = {archetype.secondary[0]: 0.7, archetype.primary[0]: 1.2}
    groups = {book.skills[skill].group for skill in archetype.skills}
    want = {
        skill.id: favored.get(skill.ability, 0) + 0.6 * (skill.group in groups) + draft.dice.random()
        for skill in usable
    }

    def wish(skills: list[str], level: float, count: int | None = None) -> None:
        for skill in sorted((s for s in skills if s in want), key=lambda s: -want[s])[:count]:
            want[skill] = max(want[skill], level + draft.dice.random() / 2)

    for skill, level in taste.staples.items():
        wish([skill], level)
    for ref in build.faction.suggested_ranks if build.faction else ():
        wish(sorted(book.skills_in((ref,))), 2, 1)
    wish([skill for skill in want if build.ranks[skill]], CORE + 1)
    wish([skill for skill in want if build.ranks[skill] > 2], 10)
    wish([pick for held in build.holdings if not held.inborn for pick in held.chosen], 7)
    wish([owned.item.weapon.skill for owned in build.possessions if owned.item.weapon], 7)
    wish(
        [book.invocations[key].skill or "" for key in draft.character.invocations if key in book.invocations],
        9,
    )
    wish(list(archetype.skills), 9)
    for pick in archetype.skill_picks:
        among = sorted(book.skills_in(pick.among or ("group.any",)).difference(archetype.skills))
        wish(among, 9, pick.count)
    # An inborn gift is a sideline, unless the concept rests on it.
    caster = archetype.requires or any(
        getattr(s.first.entry, "key_abilities", ()) and s.bought for s in build.stacks
    )
    for discipline in (None, *book.disciplines):
        gifts = [skill.id for skill in usable if skill.ability == "key" and skill.discipline == discipline]
        wish(gifts, 9 if caster else 3, 1)
    wish([taste.defense], 11)

    fighting = [skill for skill in want if skill in taste.weapons]
    armed = {
        item.weapon.skill
        for item in book.items.values()
        if item.weapon and item.tech_level <= draft.now.stat("tech_level").number
    }

    def handiness(skill: str) -> float:
        ability = book.skills[skill].ability
        pooled = any(pool.lists(skill) for pool in draft.now.pools.values())
        talent = draft.now.stat(f"ability.{ability}").number + 2 * favored.get(ability, 0)
        return 9 * (want[skill] >= CORE) + taste.weapons[skill] + talent + pooled - 5 * (skill not in armed)

    wish(draft.ranked(fighting, handiness)[:1], 11)
    for skill in fighting:
        want[skill] -= want[skill] < CORE
    # An archetype that the player named keeps its weapon skill, as something to work toward.
    named = book.skills_in(tuple(ref for pick in archetype.skill_picks for ref in pick.among))
    named = named.union(archetype.skills) if draft.character.archetype else frozenset()
    for skill in _unaffordable(draft) - named:
        if skill in want and not build.ranks[skill]:
            want[skill] = -1
    return dict(sorted(want.items(), key=lambda pair: -pair[1]))


def _unaffordable(draft: Draft) -> set[str]:
    """The weapon skills that the character could not get a weapon for."""
    limit = max(spending_limit(draft.now.profile), kit_limit(draft.now.profile))
    owned = [owned.item for owned in draft.now.build.possessions]
    items, caps = list(draft.book.items.values()), draft.rules.limits
    priced = (item for item in items if item.cr is not None and item.cr <= limit)
    within = [item for item in items if item.innate]
    within += [item for item in priced if not caps_passed(caps, item.cr, item.tech_level)]
    needed = {item.weapon.skill for item in items if item.weapon}
    return needed - {item.weapon.skill for item in (*within, *owned) if item.weapon}


def ability_order(draft: Draft, archetype: Archetype, want: dict[str, float]) -> list[str]:
    """The abilities that the character has, the one that serves it best first."""
    book, ranks, profile = draft.book, draft.now.build.ranks, draft.now.profile
    use = {
        name: tuning().abilities.get(name, 0) + 10 * draft.character.abilities.get(name, 0)
        for name in book.abilities
        if name not in profile.non_abilities
    }
    for skill, level in want.items():
        if (name := ability_of(draft, book.skills[skill])) in use:
            use[name] += level * 0.8 if level >= CORE else ranks[skill] / 3
    for names, bonus in ((archetype.primary, 30), (archetype.secondary, 12)):
        if had := [name for name in names if name in use]:
            use[max(had, key=use.__getitem__)] += bonus
    return sorted(use, key=lambda name: -use[name])
