"""What a character has beside its stats and attacks, with the numbers worked out and put in words."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from tangent_builder.rulebook.effect_text import immunity_text, stance_rule_text
from tangent_builder.rulebook.item_text import duration_text, rider_text, save_text
from tangent_builder.rulebook.rulebook import Rulebook
from tangent_builder.rulebook.schema.scales import Scaled
from tangent_builder.rulebook.schema.stances import Points
from tangent_builder.rules.stats.powers.power import Power
from tangent_builder.rules.stats.profile import Profile
from tangent_builder.text import joined

from .scales import Grade, amount_of, measure, settled_riders
from .stances import HeldStance, duration_of, held_stances, most_points


class Extra(NamedTuple):
    key: str
    kind: Literal["option", "stance", "immunity", "sense", "figure"]
    name: str
    text: str


def extras(profile: Profile) -> Iterator[Extra]:
    book = profile.book
    for stance in held_stances(profile):
        yield Extra(
            stance.key,
            "option" if stance.rule.option else "stance",
            stance.name,
            stance_text(profile, stance),
        )
    for held in profile.immunities:
        yield Extra(f"{held.key}/immune", "immunity", held.label, immunity_text(book, held.rule))
    for stack in profile.stacks:
        entry = stack.first.entry
        if not (entry.figures or entry.evades) or profile.is_replaced(stack.first):
            continue
        if entry.evades:
            result = "nothing on a success" + (", and half on a failure" if entry.evades == "always" else "")
            yield Extra(
                f"{stack.key}/evades", "immunity", stack.label, f"Where its save would halve: {result}"
            )
        measures = [measure(profile, figure, Grade(rank=stack.rank)) for figure in entry.figures]
        if measures:
            kind: Literal["sense", "figure"] = "sense" if measures[0].of == "sense" else "figure"
            yield Extra(f"{stack.key}/figures", kind, stack.label, joined(*measures))


def stance_text(profile: Profile, stance: HeldStance) -> str:
    """What it does, what it costs and how long it lasts, with its numbers worked out."""
    rule, rested = stance.rule, profile.rested

    def amount(scaled: Scaled | None) -> int:
        return amount_of(rested, scaled or 0, stance.grade)

    shared = (each.effect for found in rested.effects.values() for each in found if each.switch == stance.key)
    effects = [
        *(each.model_copy(update={"when": ""}) for each in shared),
        *(
            each.model_copy(update={"add": each.add + amount(each.grows), "grows": None})
            for each in rule.effects
            if not each.grows or each.add + amount(each.grows)
        ),
    ]
    pool, points = rule.temporary, rule.points
    limited = points and (points.most is not None or points.ranks_in)
    worked_out = {
        "effects": effects,
        "temporary": pool and pool.model_copy(update={"amount": amount(pool.amount)}),
        "grows": amount(rule.grows),
        "speeds": {mode: amount(feet) for mode, feet in rule.speeds.items()},
        "riders": settled_riders(profile, rule.riders, stance.grade),
        "points": points
        and Points(label=points.label, most=most_points(rested, stance) if limited else None),
        "lasts": duration_of(profile, stance),
    }
    return stance_rule_text(profile.book, rule.model_copy(update=worked_out))


def power_results(book: Rulebook, power: Power) -> list[tuple[str, str]]:
    """What it comes to at the caster's stage and rank, but for its dice and its stance."""
    save = power.invocation and power.invocation.save
    found = [
        (
            "Save",
            f"CR {power.save_cr} {save_text(book.checks[save.check].name, save)}"
            if save and power.save_cr
            else "",
        ),
        ("Brings", joined(*map(rider_text, power.riders))),
        *((each.label, each.text) for each in power.measures),
        ("Duration", duration_text(power.lasts) if power.lasts else ""),
    ]
    return [(label, text) for label, text in found if text]
