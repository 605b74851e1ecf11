"""What a character has beside its stats and attacks, with the numbers worked out and put in words."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from tangent_builder.rulebook.effect_text import effect_text, immunity_text, stance_costs, stance_extras
from tangent_builder.rulebook.item_text import duration_text, rider_text, save_text
from tangent_builder.rulebook.rulebook import Rulebook
from tangent_builder.text import counted, either, joined

from .effects import stance_effects
from .powers import Power
from .profile import Profile
from .scales import Grade, amount_of, measure, settled_riders
from .stances import HeldStance, duration_of, held_stances, most_points, temporary_dice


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
    """What it does for each point, what it costs and how long it lasts."""
    book, rule = profile.book, stance.rule
    # The effects that it shares with its entry come first.
    shared = [
        each.effect
        for found in profile.rested.effects.values()
        for each in found
        if each.switch == stance.key
    ]
    own = (
        [each.effect for each in stance_effects(profile, stance._replace(points=1, pick=""))]
        if not stance.picks
        else []
    )
    effects = [*(each.model_copy(update={"when": ""}) for each in shared), *own]
    if stance.picks:
        effects += [
            each.model_copy(update={"add": each.add + amount_of(profile, each.grows or 0, stance.grade)})
            for each in rule.effects
        ]
    does = joined(
        *dict.fromkeys(effect_text(book, each.model_copy(update={"grows": None})) for each in effects),
        rule.temporary and f"{temporary_dice(profile, stance)} temporary points",
        (steps := amount_of(profile, rule.grows, stance.grade))
        and f"{counted(abs(steps), 'size')} {'larger' if steps > 0 else 'smaller'}",
        *(f"{mode} {amount_of(profile, feet, stance.grade)} ft" for mode, feet in rule.speeds.items()),
        *map(rider_text, settled_riders(profile, rule.riders, stance.grade)),
        *stance_extras(book, rule),
    )
    lasts = duration_of(profile, stance)
    parts = (
        does,
        rule.points and f"{rule.points.label}: up to {most_points(profile.rested, stance)}, each giving that",
        stance.picks and f"Pick {either(pick.title() for pick in stance.picks)}",
        stance_costs(rule),
        lasts and f"Lasts {duration_text(lasts)}",
        rule.then and f"Then {book.conditions[rule.then].name}",
    )
    return ". ".join(part[:1].upper() + part[1:] for part in parts if isinstance(part, str) and part)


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
