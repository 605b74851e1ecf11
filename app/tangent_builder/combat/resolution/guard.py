"""What stands between a blow and the body: rulings A4 and A11 to A13."""

from fractions import Fraction

from tangent_builder.rulebook.rulebook import Rulebook
from tangent_builder.rules.stats.stat import Stat, Term

from .scenario import ArmorLayer, ForceFieldState, ScenarioWeapon, Target, named


class Guard:
    def __init__(
        self,
        book: Rulebook,
        weapon: ScenarioWeapon,
        target: Target,
        defense: Stat | None,
        *,
        ram: bool = False,
    ) -> None:
        """`defense` is the score of the defense that was made, if any."""
        self.book, self.weapon, self.target, self.defended = book, weapon, target, defense is not None
        self.rule = book.fighting.damage_types[weapon.type]
        self._source = "crash" if ram else weapon.source
        self.concussion = book.fighting.concussions[self._source] if self.rule.dispersed or ram else None
        self._kinds = {weapon.type, self.rule.family, *(["nonlethal"] if weapon.nonlethal else [])}
        self.immune = not self._kinds.isdisjoint(target.immune.damage) or bool(
            self.concussion and self._source in target.immune.concussions
        )
        """Whatever reaches the body does nothing."""
        score = max(defense.number, 0) if defense else 0
        haze = target.atmosphere if self.rule.armor else 0
        self.ahead = [
            term
            for term in (Term("Defense score", score, "score"), Term("Atmosphere", haze, "atmosphere"))
            if term.amount
        ]
        self.defense = score + haze
        """All that comes off ahead of the field."""
        self.ap = target.field.ap if target.field else 0
        self.field_dr = self._field_dr(target.field) if target.field and self.ap else 0
        """A blow no greater than this is stopped."""
        self.absorbs = min(self.field_dr, self.ap)
        """What the field takes off a greater blow."""
        self.toughness = target.toughness
        locations = {location.id: location for location in book.combat.locations}
        self._by_location = {}
        if isinstance(target.armor, dict):
            self._by_location = {
                named(locations, at, "target.armor").id: dr for at, dr in target.armor.items()
            }
        self._covered = [
            {named(locations, at, "target.layers").id for at in layer.locations} for layer in target.layers
        ]

    def ap_after(self, *, overcome: bool) -> int:
        """After a hit that the field stopped, or one that overcame it."""
        drain = self.weapon.penetration if self.rule.drains_field else 0
        cost = self.absorbs if overcome and not self.rule.spares_field else 0
        return max(self.ap - cost - drain, 0)

    def armor(self, location: str) -> int:
        weapon, target = self.weapon, self.target
        if isinstance(target.armor, int) and not (target.layers or self.concussion or weapon.direct):
            return max(_share(target.armor, self.rule.armor) - weapon.penetration, 0)
        return sum([term.amount for term in self.armor_terms(location)])

    def armor_terms(self, location: str) -> list[Term]:
        """Each layer, then what the kind of damage and penetration take off their sum."""
        weapon, target = self.weapon, self.target
        plain = target.armor if isinstance(target.armor, int) else self._by_location.get(location, 0)
        layers = [
            layer
            for layer, covered in zip(target.layers, self._covered, strict=True)
            if (not covered or location in covered)
            and (not layer.against or self._kinds & set(layer.against))
        ]
        terms = [Term("armor", plain), *[Term(layer.name or "layer", layer.dr) for layer in layers]]
        whole, wards = sum([term.amount for term in terms]), sum([layer.dr for layer in layers if layer.ward])
        counted, layers = whole - wards, [layer for layer in layers if not layer.ward]
        if self.concussion:
            suited = sum(layer.dr for layer in layers if self._source in layer.suit)
            hard = plain + sum(layer.dr for layer in layers if layer.hard and self._source not in layer.suit)
            counted = suited + _share(hard, self.concussion.hard)
        counted = 0 if weapon.direct else _share(counted, self.rule.armor) + wards
        kind = "direct harm" if weapon.direct else self._source if self.concussion else weapon.type
        terms.append(Term(f"against {kind}", counted - whole))
        terms.append(Term("penetration", -min(weapon.penetration, counted)))
        return [term for term in terms if term.amount]

    def spent_layers(self) -> list[ArmorLayer]:
        """Those that a blow uses up if it reaches the armor."""
        layers = () if self.weapon.direct else self.target.layers
        return [layer for layer in layers if layer.spent_as and self._kinds.intersection(layer.against)]

    def _field_dr(self, field: ForceFieldState) -> int:
        family = self.rule.family
        if field.stops not in ("all", family) or (field.fast_only and self.weapon.kind == "melee"):
            return 0
        dr = field.dr_energy if family == "energy" and field.dr_energy is not None else field.dr
        if field.dr_adapted is not None and field.adapted_to == self.weapon.type:
            dr = field.dr_adapted
        return _share(dr, self.concussion.field) if self.concussion else dr


def recharged(field: ForceFieldState, ap: int) -> int:
    """Ruling A11: the AP at the start of the next round."""
    return min(ap + field.dr, max(field.full_ap or 0, field.ap))


def _share(amount: int, share: Fraction) -> int:
    return amount * share.numerator // share.denominator
