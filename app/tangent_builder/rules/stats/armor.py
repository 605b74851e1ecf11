"""Armor by location and layer, its burden, and the force field: rulings A11 and A12."""

from __future__ import annotations

from typing import TYPE_CHECKING, Literal, NamedTuple

from tangent_builder.rulebook.schema.base import id_of
from tangent_builder.rulebook.schema.equipment import Armor, Augmentation
from tangent_builder.rules.build.possessions import Possession

from .stat import Stat, Term

if TYPE_CHECKING:
    from .profile import Profile


class Layer(NamedTuple):
    kind: Literal["outer", "inner", "body"]
    """Hard armor, soft armor, or what is natural or implanted."""
    source: str
    dr: int


def worn(profile: Profile) -> list[tuple[str, Armor]]:
    return [(owned.label, owned.item.armor) for owned in profile.equipped if owned.item.armor]


def layers(profile: Profile, part_id: str) -> list[Layer]:
    """From the outside in."""
    region = profile.book.body_parts[part_id].region
    suits = [
        Layer("outer" if armor.hard else "inner", label, armor.dr)
        for label, armor in sorted(worn(profile), key=lambda suit: not suit[1].hard)
        if region in armor.covers
    ]
    unlayered = profile.stat("unlayered_dr")
    if unlayered.number > sum(layer.dr for layer in suits):
        suits = [Layer("body", term.source, term.amount) for term in unlayered.terms]
    plates = [
        Layer(
            "body", fitting.stack.label, entry.dr_by_rank[min(fitting.stack.rank, len(entry.dr_by_rank)) - 1]
        )
        for fitting in profile.build.body.fittings
        if isinstance(entry := fitting.stack.first.entry, Augmentation)
        and entry.dr_by_rank
        and part_id in fitting.parts
    ]
    return [*suits, *plates, *(Layer("body", term.source, term.amount) for term in profile.stat("dr").terms)]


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
    burden, suits = profile.book.numbers.burden, worn(profile)
    terms = [Term(label, getattr(armor, kind)) for label, armor in suits]
    overlapping = sorted((suit for suit in suits if region in suit[1].covers), key=lambda s: (-s[1].dr, s[0]))
    for label, armor in overlapping[1:]:
        amounts = [getattr(step, kind) for step in burden.layers if armor.dr >= step.dr]
        terms.append(Term(f"{label}, layered", min(amounts, default=0)))
    return [term for term in terms if _is_felt(profile, term.amount, unit)]


def armor(profile: Profile, key: str) -> Stat:
    terms = (Term(layer.source, layer.dr) for layer in layers(profile, id_of(key)))
    return Stat.sum(key, f"{profile.book.name(key)} DR", terms, profile.stat("dr").situational)
