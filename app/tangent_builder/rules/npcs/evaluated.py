"""An NPC, turned into a build and its makeup."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from tangent_builder.campaign.campaign import Campaign, core_campaign
from tangent_builder.campaign.findings import Finding
from tangent_builder.character.model import Picks, SpeciesPicks, as_picks
from tangent_builder.character.npc import Npc, NpcCharacter
from tangent_builder.rulebook.schema.backgrounds import Species
from tangent_builder.rulebook.schema.base import id_of, kind_of
from tangent_builder.rulebook.schema.companions import CompanionPart
from tangent_builder.rulebook.schema.mechanics import Effect
from tangent_builder.rulebook.schema.perks import Perk
from tangent_builder.rules.build.build import Build
from tangent_builder.rules.build.holdings import Holding
from tangent_builder.rules.build.makeup import GivenEffects, Makeup
from tangent_builder.rules.companions.creature import PEOPLE_ONLY, made_frail, nothing
from tangent_builder.rules.evaluation import Evaluation, character_rules
from tangent_builder.rules.judge.keys import unknown_keys
from tangent_builder.rules.stats.armor import worn
from tangent_builder.rules.stats.formulas import Formula, usual_formula
from tangent_builder.rules.stats.health import before_effects
from tangent_builder.rules.stats.profile import Profile
from tangent_builder.rules.stats.stat import Stat, Term
from tangent_builder.rules.stats.totals import stat_name, total

from .overrides import read_overrides, unknown_overrides
from .parts import NpcParts

_BLANK = NpcCharacter.model_construct()


def evaluate_npc(npc: Npc, campaign: Campaign | None = None) -> Evaluation:
    """Its `faults` are only ids, keys and overrides that cannot be used, each at its place in `npc`."""
    campaign = campaign or core_campaign()
    parts = NpcParts(campaign.book, npc)
    overrides = read_overrides(campaign.book, npc.overrides)
    parts.problems += overrides.problems
    character, makeup = _character(parts), _makeup(parts, has_vitality="vitality" in overrides.numbers)
    rules = character_rules(campaign)._replace(
        budget=0, judges=(partial(_judge, parts),), advisers=(), makeup=makeup
    )
    # Its ranks follow its weapons, and only a build knows those that it is born with.
    ranks = parts.ranks(_weapon_skills(Build(character, campaign, rules)))
    ranks |= {id_of(key): rank for key, rank in overrides.numbers.items() if kind_of(key) == "rank"}
    makeup = replace(makeup, ranks=ranks, overrides=overrides.numbers, damage_overrides=overrides.damage)
    return Evaluation(character, campaign, rules._replace(makeup=makeup))


def npc_of(evaluation: Evaluation) -> Npc | None:
    """The NPC that was evaluated. None for a character, a companion or a vehicle."""
    return evaluation.character.npc if isinstance(evaluation.character, NpcCharacter) else None


def _judge(parts: NpcParts, evaluation: Evaluation) -> Iterator[Finding]:
    yield from parts.problems
    yield from unknown_keys(parts.npc, (), parts.speller)
    yield from unknown_overrides(evaluation, parts.npc.overrides, parts.speller)


def _weapon_skills(build: Build) -> list[str]:
    carried = [owned.item.weapon for owned in build.possessions if owned.equipped]
    natural = [holding.entry.weapon for holding in build.holdings if holding.kind != "item"]
    weapons = sorted(filter(None, (*carried, *natural)), key=lambda weapon: weapon.grenade)
    return [weapon.skill for weapon in weapons]


def _character(parts: NpcParts) -> NpcCharacter:
    npc, book, species = parts.npc, parts.book, parts.species
    favored = dict.fromkeys((*(parts.role.abilities if parts.role else ()), *book.abilities))
    keys = (species and species.key_abilities) or book.features[
        book.npc_numbers.casting_feature
    ].key_abilities
    among = species.ability_picks.among if species and species.ability_picks else ()
    picked = tuple(each for each in favored if not among or f"ability.{each}" in among)
    return _BLANK.model_copy(
        update={
            "npc": npc,
            "id": npc.id or None,
            "name": npc.title,
            "description": npc.description,
            "notes": npc.notes,
            "species": species and species.id,
            "size": parts.size and parts.size.id,
            "picks": Picks.model_construct(species=SpeciesPicks.model_construct(abilities=picked)),
            "key_ability": next((each for each in favored if each in keys), None),
            "features": npc.features,
            "parts": npc.parts,
            "items": parts.items,
            "invocations": {each.id: max(parts.tier.ability, 1) for each in parts.invocations},
        }
    )


def _makeup(parts: NpcParts, *, has_vitality: bool) -> Makeup:
    """`has_vitality` gives that pool to one that would lack it."""
    book, tier, one_hit = parts.book, parts.tier, parts.grade.one_hit
    lacks_vitality = one_hit or bool(parts.chassis and parts.chassis.pools == "health")
    formulas: dict[str, Formula] = {
        "vitality": nothing if lacks_vitality else partial(_pool, parts),
        "health": partial(_pool, parts),
        "structure": lambda profile, key: made_frail(profile, usual_formula(profile, key)),
        "dr": partial(_dr, parts),
        "wealth": lambda profile, key: total(profile, key, _of_tier(parts, tier.tier)),
        "karma": nothing,
    }
    if one_hit:
        # Toughness comes after armor, and so must not save it.
        formulas |= {"health": partial(_one_point, parts), "structure": _both_pools, "toughness": nothing}
    hidden = set(PEOPLE_ONLY if parts.creature else PEOPLE_ONLY - {"wealth"})
    hidden |= {"vitality"} if lacks_vitality and not has_vitality else set()
    label, _, key = _of_tier(parts, 0)
    bonus = tuple(Effect(to=f"ability.{each}", add=tier.ability) for each in book.abilities if tier.ability)
    return Makeup(
        "npc",
        None,
        _body(parts),
        lambda key: key not in hidden,
        formulas,
        holdings=tuple(_holdings(parts)),
        effects=(GivenEffects(key, label, bonus),),
        minion=one_hit,
    )


def _body(parts: NpcParts) -> Species:
    """Ruling N1: a bodiless mind with a weapon acts through a drone, which has the abilities to use it."""
    book, species = parts.book, parts.species
    if species and species.non_abilities:
        armed = any(
            each.custom or (each.id in book.items and book.items[each.id].weapon) for each in parts.items
        )
        lacking = (each for each in species.non_abilities if each not in ("strength", "agility"))
        return species.model_copy(update={"non_abilities": tuple(lacking)}) if armed else species
    if body := species or (parts.creature and parts.creature.body(0)):
        return body
    return Species.model_construct(
        id="npc", name="base", lineage="", type=next(iter(parts.book.species_types)), bp=0
    )


def _holdings(parts: NpcParts) -> Iterator[Holding]:
    book, role = parts.book, parts.role

    def given(kind: str, entry: Perk, giver: str, choice: str | None = None) -> Holding:
        return Holding(book, kind, entry, as_picks(choice), "concept", ("role",), granted_by=giver)

    if parts.creature:
        yield from parts.creature.holdings()
    if parts.chassis and parts.chassis.needs:
        yield given("part", book.parts[parts.chassis.needs], parts.chassis.name)
    giver = role.name if role else "its invocations"
    for grant in role.grants if role else ():
        yield given(kind_of(grant.entry), book.perk(grant.entry), giver, grant.choice)
    if role and (own := role.feature):
        yield given("part", CompanionPart(id=own.id, name=own.name, summary=own.summary, bp=0), giver)
    for discipline in dict.fromkeys(book.skills[skill].discipline for skill in parts.discipline_skills):
        yield given("feature", book.features[book.npc_numbers.casting_feature], giver, discipline)


def _of_tier(parts: NpcParts, amount: int) -> Term:
    return Term(f"{parts.tier.name} tier", amount, f"tier.{parts.tier.id}")


def _pool(parts: NpcParts, profile: Profile, key: str) -> Stat:
    base, size, grade = before_effects(profile, key)[0], profile.size, parts.grade
    unsized = base.amount + parts.tier.pool
    sized = int(unsized * size.scale)
    stat = total(
        profile,
        key,
        base,
        _of_tier(parts, parts.tier.pool),
        Term(f"{size.name} size", sized - unsized, "size"),
        Term(grade.name, sized * (grade.pool_times - 1), f"grade.{grade.id}"),
    )
    return made_frail(profile, stat) if key == "health" else stat


def _one_point(parts: NpcParts, profile: Profile, key: str) -> Stat:
    return Stat.sum(key, stat_name(profile, key), [Term(parts.grade.name, 1, f"grade.{parts.grade.id}")])


def _both_pools(profile: Profile, key: str) -> Stat:
    return Stat.sum(
        key, stat_name(profile, key), [*profile.stat("vitality").terms, *profile.stat("health").terms]
    )


def _dr(parts: NpcParts, profile: Profile, key: str) -> Stat:
    """Ruling N2. The tier's DR is a total, so a hide counts towards it."""
    stat, rested = usual_formula(profile, key), profile.rested
    if worn(rested):
        return stat
    natural = usual_formula(rested, key).number + rested.stat("unlayered_dr").number
    return stat.plus(stat.name, _of_tier(parts, max(parts.tier.dr - natural, 0)))
