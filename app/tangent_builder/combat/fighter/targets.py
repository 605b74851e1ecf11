"""A character on the receiving end: defenses, layers, field and saves."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import Any

from tangent_builder.combat.resolution.scenario import ArmorLayer, ForceFieldState, Target
from tangent_builder.combat.resolution.wounds import Wounds
from tangent_builder.rulebook.schema.fighting import Resistance
from tangent_builder.rules.stats.armor import active_field, layers
from tangent_builder.rules.stats.attacks.attack import Attack
from tangent_builder.rules.stats.attacks.listing import defenses, parries
from tangent_builder.rules.stats.profile import Profile
from tangent_builder.rules.stats.stat import SituationalModifier

GUARDS = ("defense", "dr")
"""What a modifier of the defender's is for."""


def target_of(profile: Profile, attacks: Iterable[Attack]) -> Target:
    book, scores = profile.book, defenses(profile)
    armed = any(
        attack.weapon.skill == book.combat.parry_skill and attack.source != "skill" for attack in attacks
    )
    saves = {check: profile.stat(f"check.{check}") for check in book.checks}
    saves["stamina"] = profile.stat("ability.stamina")
    # Built without validation: a character's totals may pass the limits on what can be typed.
    return Target.model_construct(
        defense=next(iter(scores), None),
        parry=next(iter(parries(profile)), None) if armed else None,
        defenses=len(scores),
        layers=(*_worn(profile), *_resistances(profile)),
        toughness=profile.stat("toughness").number,
        field=_screen(profile),
        size=profile.size.id,
        saves={name: stat.value for name, stat in saves.items() if stat.value is not None},
    )


def guard_situational(profile: Profile) -> tuple[SituationalModifier, ...]:
    """The situational Defense and DR that only the table can settle, such as a shield's facing."""
    return (
        *(modifier._replace(target="defense") for modifier in profile.stat("defense").situational),
        *(modifier for modifier in profile.stat("dr").situational if not _resistance(profile, modifier)),
    )


def guarded(target: Target, situational: Iterable[SituationalModifier]) -> Target:
    """With those of the situational modifiers switched on that are a defender's."""
    for modifier in situational:
        update: dict[str, Any] = {}
        if modifier.target == "dr" and modifier.add > 0:
            layer = ArmorLayer.model_construct(dr=modifier.add, name=modifier.source)
            update["layers"] = (*target.layers, layer)
        elif modifier.target == "defense":
            scores = {"defense": target.defense, "parry": target.parry}
            update = {key: score + modifier.add for key, score in scores.items() if score is not None}
            if modifier.roll:
                update["roll"] = modifier.roll if target.roll in (None, modifier.roll) else None
        target = target.model_copy(update=update)
    return target


def fresh_wounds(profile: Profile) -> Wounds:
    if profile.has_structure:
        full = profile.stat("structure").number
        return Wounds(full, full, structure=True, synthetic=frozenset(profile.book.body_parts))
    synthetic = frozenset(
        part
        for fitting in profile.build.body.fittings
        if fitting.stack.first.ref in profile.book.fighting.knacks.synthetic
        for part in fitting.parts
    )
    full = profile.stat("health").number
    return Wounds(full, full, profile.stat("vitality").number, synthetic=synthetic)


def _worn(profile: Profile) -> Iterator[ArmorLayer]:
    """Only soft armor is soft: hide and implanted plate count as hard."""
    covered = defaultdict(list)
    for part in profile.book.body_parts:
        found = layers(profile, part)
        for place, layer in enumerate(found):
            covered[layer, found[:place].count(layer)].append(part)
    for (layer, _), parts in covered.items():
        yield ArmorLayer.model_construct(
            dr=layer.dr, name=layer.source, hard=layer.kind != "inner", locations=tuple(parts)
        )


def _resistance(profile: Profile, modifier: SituationalModifier) -> Resistance | None:
    """None unless the data says what its condition means."""
    rules = profile.book.fighting
    found = rules.knacks.resistances.get(modifier.when)
    if not (found and found.chosen):
        return found
    picks = {
        pick for stack in profile.stacks if stack.label == modifier.source for pick in stack.first.pick_key
    }
    types = [name for name in rules.damage_types if name in picks]
    return Resistance(against=tuple(types)) if types else None


def _resistances(profile: Profile) -> Iterator[ArmorLayer]:
    book = profile.book
    for modifier in profile.stat("dr").situational:
        if found := _resistance(profile, modifier):
            yield ArmorLayer.model_construct(
                dr=modifier.add,
                name=modifier.source,
                hard=not found.source,
                locations=tuple(part.id for part in book.body_parts.values() if part.region in found.regions),
                against=found.against,
                suit=(found.source,) if found.source else (),
                ward=not found.source and any(name in book.fighting.damage_types for name in found.against),
            )


def _screen(profile: Profile) -> ForceFieldState | None:
    owned = active_field(profile)
    return ForceFieldState.model_construct(**dict(owned.item.field)) if owned and owned.item.field else None
