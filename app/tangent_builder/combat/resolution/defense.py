"""What a target opposes to an attack from one range: ruling A2."""

from tangent_builder.rulebook.rulebook import Rulebook
from tangent_builder.rulebook.schema.combat import RangeBand
from tangent_builder.rules.stats.stat import Stat, Term

from .scenario import Target


def defense_score(
    book: Rulebook, target: Target, band: RangeBand, *, melee: bool, high_ground: bool = False
) -> Stat | None:
    """For its next defense. None if it makes none, or has none left."""
    if target.defense is None or (target.defenses is not None and target.defended >= target.defenses):
        return None
    score = Term("Defense", target.defense, "defense")
    if melee and band.use != "ranged" and target.parry is not None and target.parry > target.defense:
        score = Term("parry", target.parry, "parry")
    later = Term(f"defense {target.defended + 1}", -target.defended * book.combat.action_penalty, "later")
    return Stat.sum("defense", "Defense", [score, later, *cover(book, target, band, high_ground=high_ground)])


def cover(book: Rulebook, target: Target, band: RangeBand, *, high_ground: bool = False) -> list[Term]:
    """What lying prone and moving evasively add."""
    edge, terms = book.fighting.edge, []
    if target.prone and band.use == "ranged" and not high_ground:
        bands_out = book.combat.bands("ranged").index(band) + 1
        terms.append(Term("prone", bands_out * edge.prone_cover, "prone"))
    if target.evasive is not None:
        terms.append(Term("evasive", edge.evasive + target.evasive // edge.evasive_feet, "evasive"))
    return terms


def range_matters(target: Target) -> bool:
    """Whether its Defense score depends on where the attack comes from."""
    return target.prone or target.parry is not None
