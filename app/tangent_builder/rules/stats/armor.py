"""Armor by location and layer, its burden, and the force field: rulings A11 and A12."""

from __future__ import annotations

from typing import TYPE_CHECKING, Literal, NamedTuple

from tangent_builder.rulebook.schema.base import id_of
from tangent_builder.rulebook.schema.equipment import Armor, Augmentation
from tangent_builder.rulebook.schema.weapons import Region
from tangent_builder.rules.build.possessions import Possession

from .overrides import override_of, set_by_gm
from .stat import SituationalModifier, Stat, Term

if TYPE_CHECKING:
    from .profile import Profile


class Layer(NamedTuple):
    kind: Literal["outer", "inner", "body"]
    """Hard armor, soft armor, or what is natural or implanted."""
    label: str
    dr: int
    key: str


def worn(profile: Profile) -> list[tuple[Possession, Armor]]:
    return [(owned, owned.item.armor) for owned in profile.equipped if owned.item.armor]


def counted_suits(profile: Profile, region: Region) -> list[tuple[Possession, Armor]]:
    """Ruling A12: the best of those that are worn there, the hard ones first."""
    numbers = profile.book.numbers
    hard: list[tuple[Possession, Armor]] = []
    soft: list[tuple[Possession, Armor]] = []
    # Of two that are as good, the one that covers more stays, which may leave the other spare.
    for owned, armor in sorted(worn(profile), key=lambda s: (-s[1].dr, -len(s[1].covers), s[0].item.name)):
        if region not in armor.covers or len(hard) + len(soft) >= numbers.suits_counted:
            continue
        if not armor.hard:
            soft.append((owned, armor))
        elif len(hard) < numbers.hard_suits_counted:
            hard.append((owned, armor))
    return [*hard, *soft]


def spare_suits(profile: Profile) -> list[Possession]:
    """Those that are worn and count nowhere."""
    suits = worn(profile)
    regions = {region for _, armor in suits for region in armor.covers} if len(suits) > 1 else ()
    counted = {owned for region in regions for owned, _ in counted_suits(profile, region)}
    return [owned for owned, armor in suits if regions and armor.covers and owned not in counted]


def layers(profile: Profile, part_id: str) -> list[Layer]:
    """From the outside in."""
    if (dr := override_of(profile, "dr")) is not None:
        passing = (term for term in profile.stat("dr").terms if term not in profile.rested.stat("dr").terms)
        return [Layer("body", *term) for term in (set_by_gm(dr), *passing) if term.amount]
    region = profile.book.body_parts[part_id].region
    suits = [
        Layer("outer" if armor.hard else "inner", owned.label, armor.dr, owned.key)
        for owned, armor in counted_suits(profile, region)
    ]
    unlayered = profile.stat("unlayered_dr")
    if unlayered.number > sum(layer.dr for layer in suits):
        suits = [Layer("body", *term) for term in unlayered.terms]
    plates = [
        Layer(
            "body",
            fitting.stack.label,
            entry.dr_by_rank[min(fitting.stack.rank, len(entry.dr_by_rank)) - 1],
            fitting.stack.key,
        )
        for fitting in profile.build.body.fittings
        if isinstance(entry := fitting.stack.first.entry, Augmentation)
        and entry.dr_by_rank
        and part_id in fitting.parts
    ]
    all_over = profile.stat("dr")
    here = [
        each.term
        for each in all_over.situational
        if each.trigger and is_part_armor(each) and region in each.trigger.regions
    ]
    return [*suits, *plates, *(Layer("body", *term) for term in (*all_over.terms, *here))]


def is_part_armor(modifier: SituationalModifier) -> bool:
    """Ruling C13: whether it always holds for some body parts, and so is in their DR."""
    trigger = modifier.trigger
    return bool(trigger and trigger.regions and not (trigger.limits_damage or modifier.switch))


def active_field(profile: Profile) -> Possession | None:
    """Only one field can be on; if several are equipped, the strongest is."""
    fields = [(field.dr, field.ap, owned) for owned in profile.equipped if (field := owned.item.field)]
    return max(fields, key=lambda found: found[:2])[2] if fields else None


def mobility_terms(profile: Profile) -> list[Term]:
    """What worn armor takes off nimble skills."""
    return _burdens(profile, "mobility", "torso", 1)


def movement_terms(profile: Profile) -> list[Term]:
    """What worn armor takes off every speed."""
    return _burdens(profile, "movement", "leg", profile.book.numbers.burden.feet_per_point)


def is_burden(profile: Profile, armor: Armor) -> bool:
    """Whether this armor, worn alone, would slow or hinder the character."""
    feet = profile.book.numbers.burden.feet_per_point
    return _is_felt(profile, armor.mobility, 1) or _is_felt(profile, armor.movement, feet)


def _is_felt(profile: Profile, penalty: int, unit: int) -> bool:
    needed = -penalty * profile.book.numbers.burden.strength_per_point
    return bool(penalty) and profile.stat("ability.strength").number * unit < needed


def _burdens(profile: Profile, kind: str, region: str, unit: int) -> list[Term]:
    """Ruling A12: Strength is weighed against the sum."""
    burden, suits = profile.book.numbers.burden, worn(profile)
    terms = [Term(owned.label, getattr(armor, kind), owned.key) for owned, armor in suits]
    overlapping = sorted(
        (suit for suit in suits if region in suit[1].covers), key=lambda s: (-s[1].dr, s[0].label)
    )
    for owned, armor in overlapping[1:]:
        amounts = [getattr(step, kind) for step in burden.layers if armor.dr >= step.dr]
        terms.append(Term(f"{owned.label}, layered", min(amounts, default=0), owned.key))
    terms = [term for term in terms if term.amount]
    return terms if terms and _is_felt(profile, sum(term.amount for term in terms), unit) else []


def armor(profile: Profile, key: str) -> Stat:
    terms = (Term(layer.label, layer.dr, layer.key) for layer in layers(profile, id_of(key)))
    region = profile.book.body_parts[id_of(key)].region
    situational = (
        each
        for each in profile.stat("dr").situational
        if not is_part_armor(each) and (not each.trigger or region in (each.trigger.regions or (region,)))
    )
    return Stat.sum(key, f"{profile.book.name(key)} DR", terms, situational)
