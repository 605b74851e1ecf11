"""How fast a character moves: rulings C1, C15 and P5."""

from __future__ import annotations

from dataclasses import replace
from fractions import Fraction
from typing import TYPE_CHECKING, NamedTuple

from tangent_builder.rulebook.schema.basics import Pace
from tangent_builder.rulebook.stat_names import NAMES

from .armor import movement_terms
from .effects.scales import amount_of
from .overrides import overridden
from .stat import Stat, Term

if TYPE_CHECKING:
    from .profile import Profile


class PaceSpeed(NamedTuple):
    pace: Pace
    feet: int
    why: str


def speed(profile: Profile, mode: str, *, trained: bool = True, burdened: bool = True) -> Stat:
    """`trained` counts the features that change paces, and `burdened` counts armor."""
    return overridden(profile, f"speed.{mode}", lambda each: _usual_speed(each, mode, trained, burdened))


def _usual_speed(profile: Profile, mode: str, trained: bool, burdened: bool) -> Stat:
    key, base = f"speed.{mode}", _base_speed(profile, mode, trained)
    if not base[0].amount:  # A bonus to a way of moving gives nothing to one who cannot move that way.
        return Stat.sum(key, NAMES[key], [])
    terms, situational = profile.modifiers([key])
    burden = movement_terms(profile) if burdened else []
    return Stat.sum(key, NAMES[key], [*base, *terms, *burden], situational).at_least_zero()


def current_paces(profile: Profile) -> list[PaceSpeed]:
    """Those that conditions leave, at the speed that they leave."""
    if not (conditions := profile.conditions):
        return paces(profile)
    lame = any(each.entry.stops_rushing or each.walk_factor < 1 for each in conditions)
    free, found = profile.under(replace(profile.active, conditions=())), []
    for each in free.paces():
        key = f"speed.{'walk' if each.pace.of_walk else each.pace.mode}"
        now, usual = profile.stat(key).number, free.stat(key).number
        if now and not (lame and each.pace.id in profile.book.play.rushes):
            slower = each._replace(feet=each.feet * now // max(usual, 1), why=f"{each.why}, slowed")
            found.append(each if now == usual else slower)
    return found


def paces(profile: Profile) -> list[PaceSpeed]:
    """Every pace of every way that the character can move."""
    return [
        _pace(profile, pace)
        for pace in profile.book.paces.values()
        if profile.stat(f"speed.{pace.mode}").value
    ]


def _pace(profile: Profile, pace: Pace) -> PaceSpeed:
    def multiple(times: Fraction, of: Stat, giver: str = "") -> PaceSpeed:
        return PaceSpeed(pace, int(times * of.number), f"{times} × {of.name} {of.number}{giver}")

    mode = "walk" if pace.of_walk else pace.mode
    base = profile.stat(f"speed.{mode}")
    entries = (stack.first.entry for stack in profile.stacks)
    changed = [multiple(e.paces[pace.id], base, f", with {e.name}") for e in entries if pace.id in e.paces]
    # A feature's multiple is of the speed that it gives, and never makes a pace slower than it was.
    usual = multiple(pace.times, speed(profile, mode, trained=False) if changed else base)
    return max([*changed, usual], key=lambda found: found.feet)


def _sized(profile: Profile, speed: Term) -> list[Term]:
    """Ruling C15: a speed of the species, at the character's size."""
    size, own = profile.size, profile.own_size
    if size is own or not speed.amount:
        return [speed]
    feet = max(int(speed.amount * size.scale / own.scale), 1)
    return [speed, Term(f"{size.name} size", feet - speed.amount, "size")]


def _base_speed(profile: Profile, mode: str, trained: bool) -> list[Term]:
    """The best speed that anything gives in one way of moving, before bonuses."""
    species, numbers = profile.build.species, profile.book.numbers
    printed = {str(name): feet for name, feet in species.speed.items()} if species else {}
    offers = [_sized(profile, Term(species.name, printed[mode]))] if species and mode in printed else []
    lent = [
        [Term(stance.name, amount_of(profile.rested, feet, stance.grade), stance.key)]
        for stance in profile.stances
        for name, feet in stance.rule.speeds.items()
        if name == mode
    ]
    if mode == "walk":
        offers = offers or [_sized(profile, Term("base", 0 if printed else numbers.default_walk))]
        return _fastest([*offers, *lent])
    walk = speed(profile, "walk", burdened=False).number
    for stack in profile.stacks:
        holding = stack.first
        if holding.inborn and mode in printed:
            continue
        for name, given in holding.entry.modes.items():
            if name == mode:
                offers.append([Term(holding.label, given.feet + given.times_walk * walk)])
        if trained and mode in holding.entry.paces:
            offers.append([Term(holding.label, int(holding.entry.paces[mode] * walk))])
    offers += lent
    for name, share in numbers.walk_shares.items():
        if name == mode:
            offers.append([Term(f"({share} × Walk {walk})", int(share * walk))])
    return _fastest(offers)


def _fastest(offers: list[list[Term]]) -> list[Term]:
    return max(offers, key=lambda terms: sum(term.amount for term in terms), default=[Term("", 0)])
