"""Plain words for what an entry of the rulebook gives and asks."""

from collections.abc import Iterable, Iterator

from tangent_builder.rulebook.effect_text import effect_text, grant_text, speeds_text, target_name
from tangent_builder.rulebook.rulebook import Rulebook
from tangent_builder.rulebook.schema.backgrounds import Background, Faction, Species
from tangent_builder.rulebook.schema.base import Entry, Ref, id_of, kind_of
from tangent_builder.rulebook.schema.basics import Skill
from tangent_builder.rulebook.schema.mechanics import FeaturePicks, SkillPool
from tangent_builder.rulebook.schema.perks import Feature, Perk, Trait
from tangent_builder.rulebook.stat_names import NAMES
from tangent_builder.rules.stats.prerequisites import describe_requirement
from tangent_builder.text import counted, either, signed

from .describe_companions import companion_facts
from .describe_devices import device_facts

Fact = tuple[str, str]


def facts(book: Rulebook, entry: Entry) -> list[Fact]:
    """Labelled lines about any entry, for its details. They leave out its name, summary and note."""
    found: list[Fact] = [("Also called", ", ".join(entry.aliases))]
    if isinstance(entry, Species):
        found += _species(book, entry)
    if isinstance(entry, Background):
        found += _background(book, entry)
    found += companion_facts(book, entry)
    found += device_facts(book, entry)
    if isinstance(entry, Perk):
        found += _perk(book, entry)
    if isinstance(entry, Skill):
        found += _skill(book, entry)
    return [(label, text) for label, text in found if text]


def _names(book: Rulebook, refs: Iterable[Ref]) -> str:
    return ", ".join(target_name(book, ref) for ref in refs)


def _pool(book: Rulebook, pool: SkillPool) -> str:
    parts = [_names(book, pool.skills)] if pool.skills else []
    if pick := pool.picks:
        parts.append(
            f"{pick.count} of your choice from {either(target_name(book, ref) for ref in pick.among)}"
        )
    return f"{pool.points} for {', and '.join(parts)}"


def _feature_picks(book: Rulebook, picks: FeaturePicks) -> str:
    price = f"at {picks.bp} BP each" if picks.bp else "free"
    more = {
        "own": ", or your species' traits and features",
        "any": ", or any species' traits and features",
        "any-trait": ", or any species trait",
        None: "",
    }[picks.species_options]
    return f"{picks.count} {price}, from {_names(book, picks.among) or 'all features'}{more}"


def _species(book: Rulebook, species: Species) -> Iterator[Fact]:
    body = book.species_types[species.type]
    yield "Cost", f"{species.bp} BP" + (", derived: the book prints no cost" if species.bp_derived else "")
    yield "Template", "Finish it with the GM; the cost is only a base." if species.template else ""
    yield "Lineage", book.lineages[species.lineage].name
    yield "Type", f"{body.name}. {body.summary}"
    yield "Size", " or ".join(book.sizes[size].name for size in (species.size, species.other_size) if size)
    yield "Speed", speeds_text(species.speed)
    yield "Speed in its other form", speeds_text(species.other_speed)
    scores = [f"{book.abilities[name].name} {signed(amount)}" for name, amount in species.abilities.items()]
    if pick := species.ability_picks:
        scores.append(
            f"{counted(pick.count, 'free +1')} on {either(map(book.name, pick.among)) or 'any ability'}"
        )
    yield "Abilities", ", ".join(scores)
    yield "Non-Abilities", ", ".join(book.abilities[name].name for name in species.non_abilities)
    yield "Body", "Structure in place of Vitality and Health" if species.structure else ""
    yield (
        "Born with",
        ", ".join(dict.fromkeys(grant_text(book, grant) for grant in (*species.grants, *body.grants))),
    )
    keys = either(book.abilities[name].name for name in species.key_abilities)
    yield "Powers", ", ".join(filter(None, (species.power_source.capitalize(), keys and f"keyed to {keys}")))
    yield "Castes", "; ".join(f"{caste}: {_names(book, refs)}" for caste, refs in species.castes.items())
    if named := species.recommended_picks:
        theme = f", with a {named.theme} theme" if named.theme else ""
        yield (
            "Also cheaper",
            f"Any {named.count} {_names(book, named.among) or 'features'} that you take{theme}",
        )
    yield "Optional traits", ", ".join(book.species_traits[trait].name for trait in species.optional_traits)
    yield "Named without rules", ", ".join(species.undefined_options)
    yield "Stigma", ", ".join(f"{name.replace('-', ' ')} {amount}" for name, amount in species.stigma.items())
    yield "Marked as", ", ".join(mark.replace("-", " ") for mark in species.marks)
    yield "Usual faction", book.factions[species.usual_faction].name if species.usual_faction else ""


def _background(book: Rulebook, entry: Background) -> Iterator[Fact]:
    if isinstance(entry, Species | Faction):
        yield "Tech Level", "" if entry.tech_level is None else str(entry.tech_level)
        yield "Meta Level", "" if entry.meta_level is None else str(entry.meta_level)
    yield "Wealth", signed(entry.wealth) if entry.wealth else ""
    yield "Skill points", "; ".join(_pool(book, pool) for pool in entry.pools)
    if isinstance(entry, Faction):
        ranks = entry.suggested_ranks.items()
        yield "Suggested ranks", ", ".join(f"{target_name(book, ref)} {rank}" for ref, rank in ranks)
        yield "Era", "Historical" if entry.historical else ""
    yield "Feature picks", "; ".join(_feature_picks(book, picks) for picks in entry.feature_picks)
    yield f"{book.numbers.discount} BP off", _names(book, entry.recommends)
    if entry.traits:
        yield "Traits", f"{entry.free_traits} free, from {', '.join(trait.name for trait in entry.traits)}"
    yield "Effects", "; ".join(effect_text(book, effect) for effect in entry.effects)
    yield "Needs", "; ".join(describe_requirement(book, need) for need in entry.requires)


def _perk(book: Rulebook, perk: Perk) -> Iterator[Fact]:
    yield "Effects", "; ".join(effect_text(book, effect) for effect in perk.effects)
    yield "Gives", ", ".join(grant_text(book, grant) for grant in perk.grants)
    yield "Replaces", book.name(perk.replaces) if perk.replaces else ""
    yield "Counts as", book.name(perk.counts_as) if perk.counts_as else ""
    yield f"{book.numbers.discount} BP off", _names(book, perk.recommends)
    sizes = (f"up to {book.sizes[size].name} from rank {rank}" for rank, size in perk.gives_vehicle.items())
    yield "A vehicle, whatever its price", "; ".join(sizes)
    yield "Repeats", _repeats(book, perk)
    yield "Choice", f"May be changed {perk.choice.repick}" if perk.choice and perk.choice.repick else ""
    if isinstance(perk, Feature):
        yield "Ranks", ", ".join(perk.rank_names)
        yield "Faction", book.factions[perk.faction].name if perk.faction else ""
        yield "Use", f"{perk.karma_cost} Karma" if perk.karma_cost else perk.use
        yield "Augmentations", f"Pays for {perk.augmentation_bp} BP of them" if perk.augmentation_bp else ""
        yield "Companion", f"{perk.companion_bp} BP to build it with" if perk.companion_bp else ""
    if isinstance(perk, Trait):
        yield "Branch", perk.branch
        yield "Rules", "The book names it and gives no rules." if perk.no_rules else ""


def _repeats(book: Rulebook, perk: Perk) -> str:
    limit, parts = perk.repeat.limit, []
    if perk.repeat.ranked:
        if isinstance(limit, str):
            tier = kind_of(limit) == "tier"
            most = f"the tier of {book.skills[id_of(limit)].name}" if tier else f"your {book.name(limit)}"
        else:
            most = str(limit or "")
        parts.append(f"in ranks, up to {most}" if most else "in ranks")
    if perk.repeat.multiple:
        parts.append("once for each choice")
    text = "; ".join(parts)
    return text[:1].upper() + text[1:]


def _skill(book: Rulebook, skill: Skill) -> Iterator[Fact]:
    yield "Group", book.skill_groups[skill.group].name
    yield "Ability", ability_name(book, skill.ability)
    others = skill.other_abilities.items()
    yield "Or", ", ".join(ability_name(book, name) + (f" ({use})" if use else "") for name, use in others)
    yield "Training", "Usually not rolled without a rank" if skill.trained_only else ""
    yield "Needs", "; ".join(describe_requirement(book, need) for need in skill.requires)
    yield "Specializations", ", ".join((*skill.specializations, *skill.open_specializations))


def ability_name(book: Rulebook, name: str) -> str:
    """The name of what a skill is rolled with."""
    return NAMES.get(name) or target_name(book, f"ability.{name}")
