"""What a character has to attack with: equipped weapons, the body, and skills with nothing in hand."""

from collections import Counter
from collections.abc import Iterator
from typing import Literal, NamedTuple

from tangent_builder.character.item_keys import kind_key
from tangent_builder.character.model import TakenItem
from tangent_builder.dice.dice import Dice
from tangent_builder.rulebook.schema.base import Entry
from tangent_builder.rulebook.schema.equipment import Item
from tangent_builder.rulebook.schema.vehicles import MountedPart
from tangent_builder.rulebook.schema.weapons import Upgrade, Weapon
from tangent_builder.rules.build.holdings import Stack
from tangent_builder.rules.build.possessions import Possession
from tangent_builder.rules.stats.profile import Profile

Source = Literal["item", "augmentation", "natural", "skill", "power"]


class Magazine(NamedTuple):
    """All the ways of attacking with one weapon share it."""

    key: str
    name: str
    capacity: int


class Armament(NamedTuple):
    key: str
    name: str
    source: Source
    weapon: Weapon
    dice: Dice | None
    """Before upgrades, features and size."""
    known_as: tuple[str, ...] = ()
    """The names by which a feature or a specialization may pick it. Never a label (C21)."""
    upgrade: Upgrade | None = None
    magazine: Magazine | None = None
    supply: str = ""
    """The key of the item that each attack uses up, such as a grenade."""
    hand: str = ""
    """The key of what is held, where that takes one hand."""
    ignores: Literal["armor", "fields"] | None = None
    final: bool = False
    """Size changes neither its dice nor its ranges."""


def armaments(profile: Profile, *, whole_body: bool = False) -> list[Armament]:
    book = profile.book
    found, namesakes = list[Armament](), Counter[str]()
    for owned in profile.equipped:
        if weapon := owned.item.weapon:
            namesakes[owned.label] += bool(weapon.capacity)
            number = namesakes[owned.label]
            found += _wielded(
                profile, owned, weapon, f"{owned.label} no. {number}" if number > 1 else owned.label
            )
    for stack in profile.stacks:
        if stack.first.entry.weapon and (grown := _grown(profile, stack)):
            found += _with_payloads(profile, grown)
    found += [
        _arm(f"{stance.key}/weapon", stance.name, "natural", weapon, ())
        for stance in profile.stances
        if (weapon := stance.rule.weapon)
    ]
    if profile.build.rules.is_vehicle:
        return found
    # A companion may have no fists, no feet, and no hand to pick a weapon up with.
    if profile.build.rules.makeup:
        blow = book.items[book.combat.unarmed_weapon]
        name = blow.name if profile.character.species else book.companion_numbers.body_attack
        has_own = any(each.source == "natural" for each in found)
        return (
            found
            if has_own or not blow.weapon
            else [*found, _arm(f"innate.{blow.id}", name, "natural", blow.weapon, ())]
        )
    found += [
        _arm(f"innate.{item.id}", item.name, "natural", item.weapon, _names(item))
        for item in book.innate_items
        if item.weapon
        and (
            item.id == book.combat.unarmed_weapon or whole_body or profile.build.ranks[item.weapon.skill] > 0
        )
    ]
    return [*found, *_empty_handed(profile, {armament.weapon.skill for armament in found})]


def _arm(key: str, name: str, source: Source, weapon: Weapon, known_as: tuple[str, ...]) -> Armament:
    dice = Dice.parse(weapon.dice) if weapon.dice else None
    magazine = Magazine(key, name, weapon.capacity) if weapon.capacity else None
    return Armament(key, name, source, weapon, dice, known_as, magazine=magazine)


def _names(entry: Entry) -> tuple[str, ...]:
    return entry.name, *entry.aliases


def if_wielded(profile: Profile, item: Item) -> list[Armament]:
    """The ways of using a weapon that is not owned."""
    owned = Possession(f"shop.{item.id}", item, TakenItem(id=item.id), ())
    return list(_wielded(profile, owned, item.weapon, item.name)) if item.weapon else []


def _wielded(profile: Profile, owned: Possession, weapon: Weapon, name: str) -> Iterator[Armament]:
    item, upgrade = owned.item, owned.upgrade
    armament = _arm(owned.key, name, "natural" if item.innate else "item", weapon, _names(item))
    upgraded = [f"{upgrade.name} {item.name}"] if upgrade else []
    supply = kind_key(owned.taken) if weapon.grenade else ""
    armament = armament._replace(upgrade=upgrade, known_as=(*armament.known_as, *upgraded), supply=supply)
    one_handed = not (weapon.two_handed or weapon.grenade or item.innate)
    yield from _with_payloads(profile, armament._replace(hand=owned.key) if one_handed else armament)
    if weapon.thrown:
        thrown = {
            "skill": profile.book.combat.thrown_skill,
            "kind": "ballistic",
            "range": weapon.thrown,
            "thrown": 0,
            "reach": 0,
            "point_blank": False,
        }
        yield armament._replace(
            key=f"{armament.key}/thrown",
            name=f"{armament.name}, thrown",
            weapon=weapon.model_copy(update=thrown),
        )


def _with_payloads(profile: Profile, armament: Armament) -> list[Armament]:
    return (list(_loaded(profile, armament)) if armament.weapon.payload else []) or [armament]


def _loaded(profile: Profile, launcher: Armament) -> Iterator[Armament]:
    """One attack for each kind of grenade, equipped or carried."""
    own = launcher.weapon.model_dump(include={"skill", "range", "capacity", "autofire"})
    for item in {
        owned.item.id: owned.item for owned in profile.build.possessions if owned.is_present
    }.values():
        if (grenade := item.weapon) and grenade.grenade:
            key, name = f"{launcher.key}/{item.id}", f"{launcher.name}: {item.name}"
            armament = _arm(key, name, "item", grenade.model_copy(update=own), _names(item))
            yield armament._replace(
                known_as=launcher.known_as, magazine=launcher.magazine, supply=f"item.{item.id}"
            )


def _grown(profile: Profile, stack: Stack) -> Armament | None:
    """A weapon that is part of the body."""
    holding, book = stack.first, profile.book
    entry, weapon = holding.entry, holding.entry.weapon
    if not weapon or holding.kind == "item":
        return None
    kin = profile.held(entry.counts_as or holding.ref)
    if not entry.counts_as and any(other.first.entry.counts_as and other.first.entry.weapon for other in kin):
        return None
    for size in book.sizes.values():
        if size.id in weapon.dice_from_size and size.scale <= profile.size.scale:
            weapon = weapon.model_copy(update={"dice": weapon.dice_from_size[size.id]})
    if holding.kind == "part" and (picked := {weapon.type, *weapon.other_types} & set(holding.pick_key)):
        weapon = weapon.model_copy(update={"type": picked.pop(), "other_types": ()})
    armament = _arm(
        stack.key,
        entry.name,
        "augmentation" if holding.kind == "augmentation" else "natural",
        weapon,
        _names(entry),
    )
    if makeup := profile.build.rules.makeup:
        ignores = entry.ignores if isinstance(entry, MountedPart) else None
        armament = armament._replace(ignores=ignores, final=makeup.final_dice and holding.inborn)
    if not (dice := armament.dice):
        return armament
    if growth := weapon.grows:
        points = max(profile.stat(f"ability.{growth.ability}").number - growth.above, 0)
        dice = dice.with_more(points // growth.every, growth.sides)
    further_ranks = sum(other.rank for other in kin or [stack]) - 1
    return armament._replace(dice=dice.stepped(further_ranks * weapon.steps_per_rank, book.combat.die_ladder))


def _empty_handed(profile: Profile, armed: set[str]) -> Iterator[Armament]:
    """A trained combat skill with nothing equipped takes whatever weapon comes to hand."""
    book = profile.book
    bands = [(band.use, book.skills_in(band.skills)) for band in book.combat.ranges]
    unarmed = set[str]().union(*(skills for _, skills in bands)) - armed
    for skill in book.skills.values():
        if skill.id in unarmed and profile.build.ranks.get(skill.id, 0) > 0:
            uses = {use for use, skills in bands if skill.id in skills}
            weapon = Weapon(
                skill=skill.id,
                kind="melee" if "melee" in uses else "ballistic",
                point_blank="point-blank" in uses,
                payload="weapon",
            )
            yield Armament(f"skill.{skill.id}", skill.name, "skill", weapon, None)
