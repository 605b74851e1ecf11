"""The forms of what vehicles are built from."""

from collections.abc import Callable, Mapping
from typing import Any

from tangent_builder.reports.describe_companions import IGNORES, PLATING_STOPS
from tangent_builder.rulebook.schema.vehicles import Plating, VehiclePartKind
from tangent_builder.ui.kit.form import Field, Flag, line, optional

from . import parts
from .fields import NUMBER, Fields, numbers, one, record, table
from .options import Catalogue, words

_PLATING = record(
    Plating,
    Field("dr", "DR", NUMBER, 2),
    Field("stops", "Stops", one({key: text.capitalize() for key, text in PLATING_STOPS.items()}), 4),
    Field("spent", "The first hit uses it up", Flag),
)


def frame(_offered: Catalogue) -> Fields:
    return (*numbers(3, handling="Handling", cr="Adds to the price (CR)"),)


def part(offered: Catalogue) -> Fields:
    weapon, core = _of_kind("weapon"), _of_kind("processor")
    return (
        Field("kind", "Kind", one(words(VehiclePartKind)), 2),
        Field("mounts", "Mounts", line("e.g. 2 or 1/2"), 2),
        Field("cr", "Price (CR)", NUMBER, 2),
        *parts.LEVELS,
        Field("rating", "Rating", NUMBER, 2, when=core),
        parts.abilities(offered, "The core's abilities")._replace(when=core),
        parts.weapon(offered)._replace(when=weapon),
        Field("ignores", "Its attack passes", one(IGNORES, "Nothing"), 3, when=weapon),
        "On a Medium vehicle",
        parts.SPEED._replace(hint="A drive needs one. Walk is its speed on the ground."),
        Field("plating", "It is plating", optional(_PLATING)),
        Field("field", "It is a force field", optional(parts.FORCE_FIELD)),
        "Rules",
        parts.effects(offered, with_choice=False, once="")._replace(
            hint="Those of a weapon hold for its attack alone."
        ),
        Field("replaces", "Replaces the effects of", one(offered.by_name("vehicle-part"), "Nothing"), 3),
        Field("first_free", "The first one takes no mounts", Flag),
        Field("replaces_crew", "With it, the pilot needs no other crew", Flag),
        Field("holds_cargo", "Its mounts hold cargo", Flag),
    )


def refit(_offered: Catalogue) -> Fields:
    return (
        *numbers(3, mounts_percent="Mounts that the part keeps (%)", cr="Adds to the price (CR)"),
        Field("extra_tech_level", "Adds to the part's Tech Level", NUMBER, 3),
    )


def gift(offered: Catalogue) -> Field:
    ranks = {str(rank): name for rank, name in offered.rank_limits().items() if isinstance(rank, int)}
    sizes = table("a size", ("From rank", one(ranks)), ("Up to the size", one(offered.ids("size"))))
    return Field("gives_vehicle", "It gives a vehicle, whatever its price", sizes)


def _of_kind(kind: VehiclePartKind) -> Callable[[Mapping[str, Any]], bool]:
    return lambda values: values["kind"] == kind
