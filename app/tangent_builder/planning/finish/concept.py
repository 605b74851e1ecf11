"""What a character is about: the archetype that it is nearest to, and the skills that follow from that."""

from collections.abc import Iterable

from tangent_builder.planning.kit import weapons_within_reach
from tangent_builder.rulebook.schema.archetypes import Archetype, ArchetypeKit
from tangent_builder.rulebook.schema.basics import Skill
from tangent_builder.rules.stats.prerequisites import all_met
from tangent_builder.rules.stats.ranks import rank_cap
from tangent_builder.rules.stats.technology import era

from .draft import Draft
from .tuning import tuning

CORE = 5
"""A skill of at least this interest is worth BP."""
SECOND = 3.5
"""One of at least this interest is worth a few ranks."""


def has_talent(draft: Draft) -> bool:
    """Whether its Meta Level allows a useful rank in a discipline."""
    per_level = draft.book.numbers.discipline_ranks_per_meta_level
    return draft.now.stat("meta_level").number * per_level >= tuning().side_rank


def nearest_archetype(draft: Draft, among: Iterable[Archetype] = ()) -> Archetype:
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

    return draft.ranked(among or book.archetypes.values(), fit, luck=4)[0]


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


def drawn_kit(draft: Draft, archetype: Archetype) -> ArchetypeKit:
    """The archetype's, in this character's order of liking. One who has shopped already gets no more gear."""
    kit, taste = archetype.kit, tuning()
    gear = [item for item in kit.gear if draft.dice.random() < taste.gear_share]
    gear += [draft.dice.choice(taste.spare_gear)] if kit.gear else []
    return kit.model_copy(
        update={
            "weapons": tuple(tuple(draft.shuffled(each)) for each in kit.weapons),
            "armor": tuple(tuple(draft.shuffled(each)) for each in kit.armor),
            "gear": () if draft.character.items else tuple(gear),
        }
    )


def with_spares(draft: Draft, kit: ArchetypeKit) -> ArchetypeKit:
    spares = tuple(draft.shuffled(tuning().spare_weapons))
    return kit.model_copy(update={"weapons": (*kit.weapons, spares)})


def interests(draft: Draft, archetype: Archetype, kit: ArchetypeKit) -> dict[str, float]:
    """How much the character wants each skill that it can use, the most wanted first."""
    book, build, taste = draft.book, draft.now.build, tuning()
    reach = {item.id: item.weapon.skill for item in weapons_within_reach(draft.now) if item.weapon}
    unarmed = _unarmed(draft, reach.values())
    usable = [skill for skill in usable_skills(draft) if build.ranks[skill.id] or skill.id not in unarmed]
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
    wish(list(archetype.priorities.skills), SECOND)

    fighting = [skill for skill in want if skill in taste.weapons]
    chosen = [skill for skill in fighting if want[skill] >= CORE]
    carried = [
        skill for each in kit.weapons for skill in [reach[i] for i in each if reach.get(i) in want][:1]
    ]
    main_level = SECOND + 0.9 if archetype.priorities.combat == "low" and not chosen else 11
    wish(carried, SECOND + 0.3)

    def handiness(skill: str) -> float:
        ability = book.skills[skill].ability
        pooled = any(pool.lists(skill) for pool in draft.now.pools.values())
        talent = draft.now.stat(f"ability.{ability}").number + 2 * favored.get(ability, 0)
        return taste.weapons[skill] + talent + pooled

    main = draft.ranked(chosen, handiness) or carried or draft.ranked(fighting, handiness)
    wish(main[:1], main_level)
    for skill in fighting:
        if skill not in (*main[:1], *chosen, *carried, *archetype.priorities.skills):
            want[skill] = -1
    for pick in archetype.skill_picks:
        among = sorted(book.skills_in(pick.among or ("group.any",)).difference(archetype.skills))
        wish(among, 9, pick.count)
    # An inborn gift is a sideline, unless the concept rests on it.
    caster = archetype.requires or any(
        getattr(s.first.entry, "key_abilities", ()) and s.bought for s in build.stacks
    )
    for discipline in (None, *book.disciplines):
        gifts = [skill.id for skill in usable if skill.ability == "key" and skill.discipline == discipline]
        wish(gifts, 9 if caster else SECOND, 1)
    wish([taste.defense], 11)
    return dict(sorted(want.items(), key=lambda pair: -pair[1]))


def _unarmed(draft: Draft, within_reach: Iterable[str]) -> set[str]:
    """The weapon skills that the character could not get a weapon for."""
    items = draft.book.items.values()
    had = [*(owned.item for owned in draft.now.build.possessions), *(item for item in items if item.innate)]
    needed = {item.weapon.skill for item in items if item.weapon}
    return needed.difference(within_reach, (item.weapon.skill for item in had if item.weapon))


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
