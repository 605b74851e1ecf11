"""Proof, at load, that a rulebook's references resolve and that no rule depends on itself."""

from collections.abc import Iterable, Iterator
from graphlib import CycleError, TopologicalSorter

from tangent_builder.rulebook.rulebook import PackError, Rulebook, by_id
from tangent_builder.rulebook.schema.archetypes import Archetype
from tangent_builder.rulebook.schema.backgrounds import Background, Faction, Species
from tangent_builder.rulebook.schema.base import Entry, Ref, id_of, kind_of
from tangent_builder.rulebook.schema.basics import Skill
from tangent_builder.rulebook.schema.equipment import Augmentation, Item
from tangent_builder.rulebook.schema.mechanics import (
    CHOICE,
    Choice,
    Effect,
    NeedsAny,
    NeedsBody,
    NeedsEntry,
    NeedsRanks,
    NeedsStat,
    Requirement,
)
from tangent_builder.rulebook.schema.perks import Disadvantage, Feature, Perk
from tangent_builder.rulebook.schema.powers import Invocation
from tangent_builder.rulebook.stat_names import NAMES


def check_references(book: Rulebook) -> None:
    problems = [
        f'{type(entry).__name__} "{entry.id}" refers to "{ref}", which no pack defines.'
        for entry, refs in _references(book)
        for ref in refs
        if ref not in NAMES and book.find(ref) is None
    ]
    if problems:
        raise PackError("\n".join(problems))
    in_order("Skill groups", {g.id: [g.parent] for g in book.skill_groups.values() if g.parent})
    refuse_circles(book)


def refuse_circles(book: Rulebook) -> list[Ref]:
    """Every perk, after those that it grants."""
    perks = {f"{kind}.{perk.id}": perk for kind, table in book.perks.items() for perk in table.values()}
    in_order(
        "Prerequisites",
        {ref: [need.has for need in p.requires if isinstance(need, NeedsEntry)] for ref, p in perks.items()},
    )
    return in_order("Grants", {ref: [grant.entry for grant in perk.grants] for ref, perk in perks.items()})


def references_of(entry: Entry) -> list[Ref]:
    """What a background, perk, skill or invocation refers to."""
    match entry:
        case Background():
            return [*_in_background(entry), *(ref for trait in entry.traits for ref in _in_perk(trait))]
        case Perk():
            return list(_in_perk(entry))
        case Skill():
            abilities = [name for name in (entry.ability, *entry.other_abilities) if name != "perception"]
            kin = [f"group.{entry.group}", *_refs("discipline", entry.discipline)]
            return [*kin, *_refs("ability", *abilities), *_in_requirements(entry.requires)]
        case Invocation():
            cast_with = [*_refs("skill", entry.skill), *_refs("discipline", *entry.composite)]
            return [*cast_with, *_refs("invocation", entry.similar_to)]
    return []


def in_order(what: str, graph: dict[str, list[str]]) -> list[str]:
    """Each after those that it lists. Raises PackError for a circle."""
    try:
        return list(TopologicalSorter(graph).static_order())
    except CycleError as error:
        raise PackError(f"{what} run in a circle: {' -> '.join(error.args[1])}.") from None


def _references(book: Rulebook) -> Iterator[tuple[Entry, Iterable[Ref]]]:
    for check in book.checks.values():
        yield check, [f"ability.{check.ability}"]
    for group in book.skill_groups.values():
        yield group, _refs("group", group.parent)
    for entry in (*book.skills.values(), *book.invocations.values()):
        yield entry, references_of(entry)
    for species_type in book.species_types.values():
        yield species_type, [grant.entry for grant in species_type.grants]
    for table in book.backgrounds.values():
        for background in table.values():
            yield background, _in_background(background)
            for trait in by_id([background.traits]).values():
                yield trait, _in_perk(trait)
    for level in book.tech_levels.values():
        yield level, [*_in_effects(level.effects, None), *_refs("skill", *level.barred_skills)]
        yield level, [ref for pick in level.skill_picks for ref in pick.among]
    for band in book.stigmas.values():
        yield band, _in_effects(band.effects, None)
    for condition in book.conditions.values():
        yield condition, _in_effects(condition.effects, None)
    for archetype in book.archetypes.values():
        yield archetype, _in_archetype(archetype)
    for perks in (*book.perks.values(), book.common_traits):
        for perk in perks.values():
            yield perk, _in_perk(perk)


def _refs(kind: str, *ids: str | None) -> list[Ref]:
    return [f"{kind}.{entry_id}" for entry_id in ids if entry_id]


def _in_background(entry: Background) -> Iterator[Ref]:
    yield from _in_requirements(entry.requires)
    yield from _in_effects(entry.effects, None)
    yield from entry.recommends
    for pool in entry.pools:
        yield from (*pool.skills, *(pool.picks.among if pool.picks else ()))
    for picks in entry.feature_picks:
        yield from picks.among
    if isinstance(entry, Faction):
        yield from entry.suggested_ranks
    if isinstance(entry, Species):
        yield from (f"lineage.{entry.lineage}", f"type.{entry.type}")
        yield from (*_refs("size", entry.size, entry.other_size), *_refs("faction", entry.usual_faction))
        yield from _refs("ability", *entry.abilities, *entry.non_abilities, *entry.key_abilities)
        yield from (*_refs("trait", *entry.optional_traits), *(grant.entry for grant in entry.grants))
        for pick in filter(None, (entry.ability_picks, entry.recommended_picks)):
            yield from pick.among
        for refs in entry.castes.values():
            yield from refs


def _in_archetype(entry: Archetype) -> Iterator[Ref]:
    yield from (f"division.{entry.division}", *_refs("ability", *entry.primary, *entry.secondary))
    yield from (*_refs("skill", *entry.skills), *_refs("feature", *entry.features))
    yield from (*_refs("occupation", *entry.occupations), *_refs("origin", *entry.origins))
    yield from (*_refs("faction", *entry.factions), *_in_requirements(entry.requires))
    yield from (ref for pick in entry.skill_picks for ref in pick.among)


def _in_perk(perk: Perk) -> Iterator[Ref]:
    yield from _in_requirements(perk.requires)
    yield from _in_effects(perk.effects, perk.choice)
    yield from (*perk.recommends, *filter(None, (perk.replaces, perk.counts_as)), *_refs("size", perk.size))
    yield from (grant.entry for grant in perk.grants)
    if isinstance(limit := perk.repeat.limit, str):
        yield f"skill.{id_of(limit)}" if kind_of(limit) == "tier" else limit
    yield from _refs("pace", *perk.paces)
    if perk.uses:
        yield from (ref for ref in perk.uses.on if ref != "check")
        yield from _refs("condition", *perk.uses.ends)
    if perk.weapon:
        yield from _refs("skill", perk.weapon.skill, perk.weapon.launched_skill)
        grows = perk.weapon.grows
        yield from _refs("ability", perk.weapon.ability, grows.ability if grows else None)
        yield from _refs("size", *perk.weapon.dice_from_size)
    if perk.boosts:
        yield from _refs("ability", perk.boosts.adds_ability)
    if perk.sneak:
        yield from _refs("ability", perk.sneak.ability)
    if isinstance(perk, Item):
        yield from (*_refs("skill", *perk.tool_for), *_refs("ability", *perk.sets))
    if isinstance(perk, Augmentation):
        yield from _refs("stigma", perk.stigma)
        for needs in perk.requires_at_rank.values():
            yield from _in_requirements(needs)
    if isinstance(perk, Feature):
        yield from (f"category.{perk.category}", *_refs("faction", perk.faction))
        yield from _refs("ability", *perk.key_abilities)
    if isinstance(perk, Disadvantage):
        for level in perk.levels:
            yield from _in_effects(level.effects, level.choice or perk.choice)


def _in_effects(effects: Iterable[Effect], choice: Choice | None) -> Iterator[Ref]:
    if choice and choice.kind != "text":
        yield from choice.among
    for effect in effects:
        yield from effect.per
        if not (choice and effect.to == f"{choice.kind}.{CHOICE}"):
            yield effect.to


def _in_requirements(requirements: Iterable[Requirement]) -> Iterator[Ref]:
    for need in requirements:
        match need:
            case NeedsAny():
                yield from _in_requirements(need.any)
            case NeedsStat(stat=ref) | NeedsRanks(ranks_in=ref) | NeedsEntry(has=ref) | NeedsBody(body=ref):
                if id_of(ref) != CHOICE:
                    yield ref
