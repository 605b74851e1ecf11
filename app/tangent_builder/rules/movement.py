"""How fast a character moves: rulings C1 and P5."""

from __future__ import annotations

from typing import TYPE_CHECKING

from .stat import Term

if TYPE_CHECKING:
    from .profile import Profile


def base_speed(profile: Profile, mode: str) -> Term:
    """The best speed that anything gives in one way of moving, before bonuses."""
    species, numbers = profile.build.species, profile.book.numbers
    printed = {str(name): feet for name, feet in species.speed.items()} if species else {}
    offers = [Term(species.name, printed[mode])] if species and mode in printed else []
    if mode == "walk":
        return offers[0] if offers else Term("base", 0 if printed else numbers.default_walk)
    walk = profile.stat("speed.walk").number
    for stack in profile.stacks:
        holding = stack.first
        if holding.inborn and mode in printed:
            continue
        for name, speed in holding.entry.modes.items():
            if name == mode:
                offers.append(Term(holding.label, speed.feet + speed.times_walk * walk))
        if mode in holding.entry.paces:
            offers.append(Term(holding.label, int(holding.entry.paces[mode] * walk)))
    offers += [
        Term(f"({share} × Walk {walk})", int(share * walk))
        for name, share in numbers.walk_shares.items()
        if name == mode
    ]
    return max(offers, key=lambda term: term.amount, default=Term("", 0))
