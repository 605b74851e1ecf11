"""What a campaign changes in the book: the numbers behind the rulings, and the prices of entries."""

from collections.abc import Mapping
from functools import cache
from typing import Any, Literal, NamedTuple, TypeVar

from pydantic import TypeAdapter

from tangent_builder.bundled import RESOURCES

from .schema.backgrounds import Species
from .schema.base import Entry, Record, Ref
from .schema.companions import CompanionPackage, CompanionPart
from .schema.equipment import Augmentation, Item
from .schema.perks import Disadvantage, Feature, Trait
from .schema.vehicles import VehicleFrame, VehiclePart, VehicleRefit

R = TypeVar("R", bound=Record)
_MOST_BP, _MOST_CR = 999, 99


class HouseNumber(Record):
    """A number that a campaign may change."""

    id: str
    group: str
    name: str
    summary: str
    ruling: str
    path: str
    """Its place in the rulebook, such as "numbers.outliers.dr"."""
    least: int
    most: int


@cache
def house_numbers() -> dict[str, HouseNumber]:
    listed = TypeAdapter(list[HouseNumber]).validate_json((RESOURCES / "house_numbers.json").read_bytes())
    return {each.id: each for each in listed}


class Amendments(NamedTuple):
    numbers: tuple[tuple[str, int], ...] = ()
    prices: tuple[tuple[Ref, int], ...] = ()

    @classmethod
    def of(cls, numbers: Mapping[str, int], prices: Mapping[Ref, int]) -> "Amendments":
        return cls(tuple(sorted(numbers.items())), tuple(sorted(prices.items())))

    def applied_to(self, part: str, record: R) -> R:
        """The record that the rulebook keeps under that name, with the changed numbers in it."""
        for key, value in self.numbers:
            first, *rest = house_numbers()[key].path.split(".")
            if first == part:
                record = _with(record, rest, value)
        return record


AS_PRINTED = Amendments()


class PriceTag(NamedTuple):
    amount: int | None
    """None where the entry prints no price."""
    unit: Literal["BP", "CR"]
    least: int = 0
    up_to: int | None = None
    """For a disadvantage with several values: its highest. `amount` is its lowest."""

    @property
    def most(self) -> int:
        return _MOST_BP if self.unit == "BP" else _MOST_CR

    def __str__(self) -> str:
        if self.amount is None:
            return "no price"
        if self.up_to:
            return f"{self.amount} to {self.up_to} BP"
        return f"{self.amount} BP" if self.unit == "BP" else f"CR {self.amount}"


def price_tag(entry: Entry) -> PriceTag | None:
    """None if it has no one price that could be changed."""
    match entry:
        case Augmentation(bp=0, cr=int()) | Item(innate=False) | VehiclePart() | VehicleRefit():
            return PriceTag(entry.cr, "CR")
        case VehicleFrame():
            return PriceTag(entry.cr, "CR", -_MOST_CR)
        case CompanionPart():
            return PriceTag(entry.bp, "BP", -_MOST_BP)
        case Augmentation():
            return PriceTag(entry.bp, "BP", 1)  # At 0 it would be bought with money.
        case Feature() | Species() | CompanionPackage():
            return PriceTag(entry.bp, "BP")
        case Trait(drawback=False):
            return PriceTag(None, "BP")
        case Disadvantage(levels=[level]) if level.up_to is None:
            return PriceTag(level.bp, "BP")
        case Disadvantage():
            values = {bp for level in entry.levels for bp in (level.bp, level.up_to) if bp} or {0}
            return PriceTag(min(values), "BP", 1, max(values) if len(values) > 1 else None)
    return None


def repriced(entry: Entry, amount: int) -> Entry:
    """A trait holds no price: see `Rulebook.prices`."""
    if not (tag := price_tag(entry)) or isinstance(entry, Trait):
        return entry
    update: dict[str, Any] = {tag.unit.lower(): amount}
    if isinstance(entry, Disadvantage):
        update = _in_proportion(entry, tag.amount or 0, amount)
    elif isinstance(entry, Item):
        update["credits"] = None  # They went with the printed CR.
    elif isinstance(entry, Species):
        update["bp_derived"] = False
    return entry.model_copy(update=update)


def _in_proportion(entry: Disadvantage, lowest: int, amount: int) -> dict[str, Any]:
    """Its values, if the lowest of them is to be `amount`. Halves round up."""

    def scaled(bp: int | None) -> int | None:
        if bp is None:
            return None
        return min((2 * bp * amount + lowest) // (2 * lowest), _MOST_BP) if lowest else amount

    levels = (
        each.model_copy(update={"bp": scaled(each.bp), "up_to": scaled(each.up_to)}) for each in entry.levels
    )
    return {"levels": tuple(levels), "gm_above": scaled(entry.gm_above)}


def _with(record: R, path: list[str], value: int) -> R:
    key, *rest = path
    return record.model_copy(update={key: _with(getattr(record, key), rest, value) if rest else value})
