"""Which formula gives each stat."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from tangent_builder.rulebook.schema.base import id_of

from . import movement
from .abilities import ability_check, ability_score, initiative, karma_debt, key_ability_score
from .armor import armor
from .effects.active import multiplied, slowed
from .health import before_effects
from .meta import essence, meta_level
from .overrides import overridden
from .skills import defense, perception, skill_total
from .stat import Stat, Term
from .technology import tech_level
from .totals import term_of, total
from .wealth import kit_cr, wealth

if TYPE_CHECKING:
    from .profile import Profile


def work_out(profile: Profile, key: str) -> Stat:
    if not (makeup := profile.build.rules.makeup):
        return usual_formula(profile, key)
    formula = makeup.formulas.get(key, usual_formula)
    return overridden(profile, key, lambda each: formula(each, key))


def usual_formula(profile: Profile, key: str) -> Stat:
    if key in profile.book.combat.bases:
        return total(profile, key, Term("base", profile.book.combat.bases[key], "base"))
    formula = _BY_KEY.get(key) or _BY_KIND.get(key.partition(".")[0], total)
    return formula(profile, key)


Formula = Callable[["Profile", str], Stat]
_BY_KIND: dict[str, Formula] = {
    "ability": ability_score,
    "check": ability_check,
    "skill": skill_total,
    "perception": perception,
    "speed": lambda profile, key: slowed(profile, multiplied(movement.speed(profile, id_of(key)))),
    "armor": armor,
}
_BY_KEY: dict[str, Formula] = {
    "ability.key": key_ability_score,
    "initiative": initiative,
    "vitality": lambda profile, key: total(profile, key, *before_effects(profile, key)),
    "health": lambda profile, key: total(profile, key, *before_effects(profile, key)),
    "structure": lambda profile, key: total(
        profile, key, term_of(profile, "vitality"), term_of(profile, "health")
    ),
    "toughness": lambda profile, key: total(profile, key, term_of(profile, "ability.stamina")),
    "karma": lambda profile, key: total(profile, key, Term("base", profile.book.numbers.karma_base, "base")),
    "karma_debt": karma_debt,
    "defense": defense,
    "tech_level": tech_level,
    "meta_level": meta_level,
    "wealth": wealth,
    "kit_cr": kit_cr,
    "essence": essence,
}
