"""The boxes that a player fills in. The page, the script and the first answers all read these."""

import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

from tangent_builder.character.model import MAX_NUMBER
from tangent_builder.combat.resolution.scenario import MOST_ROUNDS
from tangent_builder.sheet.words import ordinal
from tangent_builder.text import signed

from .model import ROLLS, Model
from .setups import Setup

DICE = {
    "casting": "Casting die",
    "strike": "Strike die",
    "defense": "Target die",
    "location": "Location die",
    "weapon": "Weapon dice",
    "speed": "Charge dice",
    "sneak": "Sneak dice",
    "extra": "Burst dice",
}
"""By the names that the rules give their rolls."""
_MOST_POOL = 999_999


@dataclass(frozen=True)
class FormInput:
    key: str
    label: str
    kind: Literal["number", "dice", "switch", "choice"] = "number"
    start: int | None = None
    """What it opens with: a number, or the index of an option."""
    blank: int | None = 0
    """What it means when left empty."""
    low: int = 0
    high: int = MAX_NUMBER
    options: tuple[str, ...] = ()


_EVASIVE = FormInput("evasive", "Evading, ft", blank=None)


def _plain_label(text: str, most: int = 16) -> str:
    """A name cut down to a few harmless letters, which any viewer can draw in a field."""
    letters = re.sub(r"[^A-Za-z0-9 ,.+()-]", "", unicodedata.normalize("NFKD", text))
    return " ".join(letters.split())[:most].strip()


def attack_boxes(model: Model) -> list[FormInput]:
    if not model.attacks:
        return []
    book = model.book
    actions = max(len(attack.actions) for attack in model.attacks)
    names = (f"{number}. {_plain_label(attack.name, 30)}" for number, attack in enumerate(model.attacks, 1))
    stances, options = model.setups
    charges = max((attack.charges for attack in model.attacks), key=len)
    return [
        _choice("which", "Attack", names),
        *_setups("option", "Option", options),
        *_setups("stance", "Stance or situation", stances),
        FormInput("spray", "Spray, blocks", high=MOST_ROUNDS),
        _choice("blast", "Blast", ["No", *map(str.title, book.fighting.autofire.blasts)]),
        _choice("charge", "Charge", ["No", *plain_labels(name for name, _ in charges)]),
        _choice("action", "Action", map(ordinal, range(1, actions + 1))),
        _choice("range", "Range", ["Melee or Short", *plain_labels(band.name for band in model.other_bands)]),
        FormInput("burst", "Burst rounds", start=1, blank=1, low=1, high=MOST_ROUNDS),
        _choice(
            "called", "Called shot", ["None", *plain_labels(part.name for part in book.combat.locations)]
        ),
        FormInput("bonus", "Other bonus", low=-99, high=99),
        FormInput("aim", "Rounds aimed", high=99),
        FormInput("sneak", "Sneak attack", "dice", blank=None),
        _choice("roll", "Strike roll", ((roll or "plain").title() for roll in ROLLS)),
        _switch("flanking", "Flanking"),
        _switch("high_ground", "High ground"),
        _switch("surprise", "Surprise"),
        FormInput("defense", "Defense, save", start=5, blank=None, low=-MAX_NUMBER),
        FormInput("armor", "Armor DR", start=5),
        FormInput("field_dr", "Field DR"),
        FormInput("field_ap", "Field AP"),
        FormInput("toughness", "Toughness", start=1, low=-MAX_NUMBER),
        _choice(
            "size",
            "Size",
            plain_labels(size.name for size in book.sizes.values()),
            list(book.sizes).index(book.numbers.default_size),
        ),
        _switch("prone", "Prone"),
        _EVASIVE,
    ]


def dice_boxes(model: Model) -> dict[str, str]:
    casts = any(attack.power for attack in model.attacks)
    return {name: label for name, label in DICE.items() if casts or name != "casting"}


def blow_boxes(model: Model) -> list[FormInput]:
    book, body, field = model.book, model.wounds, model.target.field
    fixed = all(target.defense == model.target.defense for _, target in model.guards)
    defenses = (
        f"{ordinal(made + 1)} {'parry' if parry else 'defense'}" + (f", {signed(score)}" if fixed else "")
        for made, parry, score in model.defenses
    )
    places = [part.id for part in book.combat.locations]
    return [
        FormInput("amount", "Damage rolled", start=40, blank=None),
        _choice("type", "Type", map(str.title, book.fighting.damage_types)),
        FormInput("penetration", "Penetration"),
        _choice(
            "location",
            "Location",
            plain_labels(part.name for part in book.combat.locations),
            places.index(book.fighting.usual_location),
        ),
        FormInput("added", "Sneak, burst"),
        _switch("nonlethal", "Non-lethal"),
        _switch("direct", "Passes armor"),
        *([_switch("melee", "Melee")] if field and field.fast_only else []),
        *_setups("stance", "Stance or situation", [setup for setup, _ in model.guards]),
        _EVASIVE,
        _choice("defended", "You defended", ["No", *defenses]),
        _choice(
            "cover",
            "Prone, and shot from",
            ["No", *plain_labels(band.name for band in book.combat.bands("ranged"))],
            int(model.target.prone),
        ),
        _choice(
            "source",
            "If concussive, from",
            (source.replace("-", " ").capitalize() for source in book.fighting.concussions),
        ),
        _switch("resisted", "Tried to reduce it"),
        *([_pool("ap", "Field AP", field.ap, 0)] if field else []),
        *([_pool("temporary", "Temporary", body.temporary, 0)] if model.has_temporary else []),
        *([] if body.structure else [_pool("vitality", "Vitality", max(body.vitality, 0), 0)]),
        _pool("health", "Structure" if body.structure else "Health", body.health, -_MOST_POOL),
    ]


def plain_labels(names: Iterable[str]) -> list[str]:
    return [_plain_label(name) or f"No. {number}" for number, name in enumerate(names, 1)]


def _choice(key: str, label: str, options: Iterable[str], start: int = 0) -> FormInput:
    """Okular and MuPDF know a line by its label, so no two are alike."""
    listed: list[str] = []
    for number, option in enumerate(options, 1):
        listed.append(f"{option} #{number}" if option in listed else option)
    return FormInput(key, label, "choice", start, high=len(listed), options=tuple(listed))


def _setups(key: str, label: str, setups: list[Setup]) -> list[FormInput]:
    """No box for a character with none."""
    labels = (_plain_label(setup.label, 36) or f"No. {number}" for number, setup in enumerate(setups))
    return [_choice(key, label, labels)] if len(setups) > 1 else []


def _switch(key: str, label: str) -> FormInput:
    return FormInput(key, label, "switch", 0)


def _pool(key: str, label: str, full: int, low: int) -> FormInput:
    return FormInput(key, label, start=full, blank=full, low=low, high=_MOST_POOL)
