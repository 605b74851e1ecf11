"""Missing backgrounds, and the picks that they leave open."""

from tangent_builder.character.edits import combine, put, set_background
from tangent_builder.character.model import BACKGROUNDS
from tangent_builder.planning.offers import is_playable
from tangent_builder.rulebook.schema.archetypes import Archetype
from tangent_builder.rulebook.schema.backgrounds import Background, Faction, Species
from tangent_builder.rulebook.schema.base import id_of
from tangent_builder.rules.stats.technology import era

from .concept import has_talent
from .draft import Draft
from .needs import best_key, supply
from .perks import answers
from .tuning import tuning

_FAIR_SPECIES_SHARE = 0.15


def fill_backgrounds(draft: Draft, archetype: Archetype) -> None:
    for kind in BACKGROUNDS:
        if draft.character.background(kind):
            continue
        table = draft.book.backgrounds[kind]
        offered = [
            entry
            for entry in table.values()
            if is_playable(draft.book, entry) and draft.allows(kind, entry.id)
        ]
        spent = [skill for skill, ranks in draft.character.skills.of(kind).items() if ranks > 0]
        fits = {entry.id: _fit(draft, archetype, kind, entry, spent) for entry in offered}
        for entry_id in draft.ranked(fits, fits.__getitem__, luck=4):
            needed = supply(draft, table[entry_id].requires, archetype)
            if draft.attempt(combine(set_background(kind, entry_id), needed)):
                break


def _fit(draft: Draft, archetype: Archetype, kind: str, entry: Background, spent: list[str]) -> float:
    listed = draft.book.skills_in(tuple(ref for pool in entry.pools for ref in pool.skills))
    suggested = {
        "origin": archetype.origins,
        "faction": archetype.factions,
        "occupation": archetype.occupations,
    }
    fit = 9.0 * len(listed.intersection(spent)) + len(listed.intersection(archetype.skills)) * (
        0.1 if kind == "species" else 0.5
    )
    fit += 5 * (entry.id in suggested.get(kind, ())) - 3 * (bool(entry.requires) and not archetype.requires)
    if entry.requires and not has_talent(draft):
        fit -= 12
    if isinstance(entry, Species):
        main = (archetype.primary[0], archetype.secondary[0])
        fit += sum(entry.abilities.get(name, 0) > 0 for name in main) / 2
        needed = (*main, *(tuning().fighting_abilities if archetype.priorities.combat == "high" else ()))
        fit += sum(
            2 * min(entry.abilities.get(name, 0), 0) - 9 * (name in entry.non_abilities) for name in needed
        )
        fit += bool(entry.ability_picks) / 4 - max(entry.bp - draft.left * _FAIR_SPECIES_SHARE, 0) / 5
    if isinstance(entry, Faction) and entry.tech_level is not None:
        arms = (draft.book.items[item].tech_level for options in archetype.kit.weapons for item in options)
        fit -= 4 * (entry.tech_level < max(arms, default=0))
    if isinstance(entry, Faction) and (species := draft.now.build.species):
        fit += 3 * (species.usual_faction == entry.id)
    if isinstance(entry, Faction) and (archetype.requires or draft.now.profile.key_ability_options):
        fit += 2 * min(entry.meta_level or 0, 3)
    return fit


def fill_species_picks(draft: Draft, archetype: Archetype) -> None:
    if not (species := draft.now.build.species):
        return
    picks, place, edits = draft.character.picks.species, ("picks", "species"), []
    if species.castes and not picks.caste:
        edits.append(put((*place, "caste"), draft.dice.choice(list(species.castes))))
    for grant in draft.now.build.open_grants():
        entry = draft.book.perk(grant.entry)
        options = list(draft.now.build.open_options(grant)) or answers(draft, entry, {})
        if options and not picks.choices.get(entry.id, "").strip():
            liked = {*archetype.skills, *(draft.book.skills[skill].discipline for skill in archetype.skills)}
            edits.append(put((*place, "choices", entry.id), draft.ranked(options, liked.__contains__)[0]))
    draft.attempt_each(edits)


def fill_key_ability(draft: Draft, archetype: Archetype) -> None:
    if not draft.character.key_ability and not draft.now.profile.key_ability:
        draft.attempt(
            put(("key_ability",), best_key(draft, draft.now.profile.key_ability_options, archetype))
        )


def fill_ability_picks(draft: Draft, order: list[str]) -> None:
    species, picked = draft.now.build.species, draft.character.picks.species.abilities
    if species and (pick := species.ability_picks):
        allowed = [name for name in order if not pick.among or name in map(id_of, pick.among)]
        more = (allowed * pick.count)[: max(pick.count - len(picked), 0)]
        draft.attempt(put(("picks", "species", "abilities"), (*picked, *more)))


def fill_tech_picks(draft: Draft, want: dict[str, float]) -> None:
    profile, ranks = draft.now.profile, draft.now.build.ranks
    picked = list(draft.character.picks.technology.skills)
    claimed: list[str] = []
    for pick in era(profile).skill_picks:
        allowed = draft.book.skills_in(pick.among)
        options = dict.fromkeys([*picked, *sorted(want, key=lambda skill: not ranks[skill])])
        claimed += [skill for skill in options if skill in allowed and skill not in claimed][: pick.count]
    draft.attempt(put(("picks", "technology", "skills"), (*picked, *(s for s in claimed if s not in picked))))
