"""A character on the receiving end: defenses, layers, field and saves."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import Literal

from tangent_builder.combat.resolution.scenario import ROLL_OF, ArmorLayer, ForceFieldState, Target
from tangent_builder.combat.resolution.wounds import Wounds
from tangent_builder.dice.d20 import advantage
from tangent_builder.rulebook.schema.stances import Immunity
from tangent_builder.rules.stats.armor import active_field, layers
from tangent_builder.rules.stats.attacks.attack import Attack
from tangent_builder.rules.stats.attacks.listing import defenses, is_armed, parries
from tangent_builder.rules.stats.effects.active import FLYING
from tangent_builder.rules.stats.profile import Profile

from .fighter import FighterTarget


def target_of(profile: Profile, attacks: Iterable[Attack]) -> Target:
    book, scores = profile.book, defenses(profile)
    saves = {check: profile.stat(f"check.{check}") for check in book.checks}
    owned, conditions = active_field(profile), [each.entry for each in profile.conditions]
    # Built without validation: a character's totals may pass the limits on what can be typed.
    return FighterTarget.model_construct(
        defense=next(iter(scores), None),
        parry=next(iter(parries(profile)), None) if is_armed(profile, attacks) else None,
        defenses=len(scores),
        layers=(*_worn(profile), *_resistances(profile)),
        toughness=profile.stat("toughness").number,
        field=ForceFieldState.model_construct(**dict(field))
        if owned and (field := owned.item.field)
        else None,
        roll=ROLL_OF.get(advantage(*profile.stat("defense").rolls)),
        prone=any(each.prone for each in conditions),
        exposed=any(each.exposed for each in conditions),
        flat_footed=any(each.defense == "no-agility" for each in conditions),
        size=profile.size.id,
        vehicle=profile.build.rules.is_vehicle,
        saves={name: stat.value for name, stat in saves.items() if stat.value is not None},
        save_rolls={
            name: roll for name, stat in saves.items() if (roll := ROLL_OF.get(advantage(*stat.rolls)))
        },
        fails=tuple(name for name, stat in saves.items() if stat.value is None),
        evades=_evasions(profile),
        miss_chance=min(max(profile.stat("miss_chance").number, 0), 100),
        immune=_immunity(profile),
        flying=FLYING in profile.active.switches and bool(profile.stat("speed.fly").value),
    )


def _evasions(profile: Profile) -> dict[str, Literal["success", "always"]]:
    held = [(rule, stack) for stack in profile.stacks if (rule := stack.first.entry.evades)]
    held.sort(key=lambda each: each[0] == "always")
    return {check: rule for rule, stack in held for check in stack.first.chosen}


def _immunity(profile: Profile) -> Immunity:
    rules = [each.rule for each in profile.immunities]
    return Immunity.model_construct(
        damage=tuple(kind for rule in rules for kind in rule.damage),
        concussions=tuple(source for rule in rules for source in rule.concussions),
        conditions=tuple(condition for rule in rules for condition in rule.conditions),
        criticals=any(rule.criticals for rule in rules),
        flanking=any(rule.flanking for rule in rules),
    )


def fresh_wounds(profile: Profile) -> Wounds:
    if profile.has_structure:
        full = profile.stat("structure").number
        return Wounds(full, full, structure=True, synthetic=frozenset(profile.book.body_parts))
    synthetic = frozenset(
        part for fitting in profile.build.body.fittings if fitting.entry.synthetic for part in fitting.parts
    )
    full, makeup = profile.stat("health").number, profile.build.rules.makeup
    minion = bool(makeup and makeup.minion)
    return Wounds(full, full, profile.stat("vitality").number, synthetic=synthetic, minion=minion)


def _worn(profile: Profile) -> Iterator[ArmorLayer]:
    """Only soft armor is soft: hide and implanted plate count as hard."""
    covered = defaultdict(list)
    for part in profile.book.body_parts:
        found = layers(profile, part)
        for place, layer in enumerate(found):
            covered[layer, found[:place].count(layer)].append(part)
    for (layer, _), parts in covered.items():
        yield ArmorLayer.model_construct(
            dr=layer.dr, name=layer.label, hard=layer.kind != "inner", locations=tuple(parts)
        )


def _resistances(profile: Profile) -> Iterator[ArmorLayer]:
    """The DR that only some damage meets."""
    book = profile.book
    for modifier in profile.stat("dr").situational:
        if (trigger := modifier.trigger) and trigger.limits_damage and not modifier.switch:
            yield ArmorLayer.model_construct(
                dr=modifier.add,
                name=modifier.label,
                hard=not trigger.source,
                locations=tuple(
                    part.id for part in book.body_parts.values() if part.region in trigger.regions
                ),
                against=trigger.against or (("concussive",) if trigger.source else ()),
                suit=(trigger.source,) if trigger.source else (),
                spent_as=modifier.origin if trigger.spent else "",
                ward=not trigger.source
                and any(name in book.fighting.damage_types for name in trigger.against),
            )
