"""What a number that grows comes to for one character."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

from tangent_builder.rulebook.schema.base import Ref, id_of, kind_of
from tangent_builder.rulebook.schema.scales import Duration, Figure, Scaled
from tangent_builder.rulebook.schema.weapons import Rider

if TYPE_CHECKING:
    from tangent_builder.rules.stats.profile import Profile


class Grade(NamedTuple):
    """How far a power or an entry has come."""

    stage: int = 1
    rank: int = 1


class Measure(NamedTuple):
    """A figure, worked out."""

    of: str
    label: str
    text: str

    def __str__(self) -> str:
        return f"{self.label} {self.text}"


def amount_of(profile: Profile, scaled: Scaled, grade: Grade) -> int:
    if isinstance(scaled, int):
        return scaled
    stage, rank, table = grade.stage, grade.rank // scaled.every, scaled.by_stage
    power = 2 if scaled.squared else 1
    abilities = [_points_of(profile, ref) * each for ref, each in scaled.per.items()]
    return int(
        scaled.base
        + scaled.per_stage * stage**power
        + scaled.per_rank * rank**power
        + (table[min(stage, len(table)) - 1] if table else 0)
        + (max(abilities, default=0) if scaled.best else sum(abilities))
    )


def plain(scaled: Scaled) -> int:
    """Of a number that has been settled."""
    assert isinstance(scaled, int)
    return scaled


def _points_of(profile: Profile, ref: Ref) -> int:
    return profile.build.ranks[id_of(ref)] if kind_of(ref) == "skill" else profile.stat(ref).number


def measure(profile: Profile, figure: Figure, grade: Grade) -> Measure:
    amount = amount_of(profile, figure.amount, grade)
    amount = amount if figure.of == "bonus" else max(amount, 0)
    number = (
        f"{amount}d{figure.die}" if figure.die else f"{amount:+}" if figure.of == "bonus" else f"{amount:,}"
    )
    return Measure(figure.of, figure.label, with_unit(number, figure.unit))


def with_unit(number: str, unit: str) -> str:
    """A unit that is counted is written in the plural."""
    if unit in ("", "%"):
        return number + unit
    return f"{number} {unit.removesuffix('s') if number == '1' else unit}"


def settled(profile: Profile, duration: Duration | None, grade: Grade) -> Duration | None:
    """With a plain number, of at least 1."""
    if duration is None:
        return None
    return duration.model_copy(update={"amount": max(amount_of(profile, duration.amount, grade), 1)})


def in_rounds(profile: Profile, duration: Duration) -> int:
    """Of a settled duration."""
    minute = profile.book.play.rounds_per_minute
    return plain(duration.amount) * {"round": 1, "minute": minute, "hour": 60 * minute}[duration.unit]


def rounds_of(profile: Profile, duration: Duration | None) -> int | None:
    """Of a settled duration. None for what outlasts any fight."""
    return in_rounds(profile, duration) if duration and duration.unit != "hour" else None


def settled_riders(profile: Profile, riders: tuple[Rider, ...], grade: Grade) -> tuple[Rider, ...]:
    """Those of this stage, with plain numbers."""
    return tuple(
        rider.model_copy(
            update={
                "amount": max(amount_of(profile, rider.amount, grade), 0),
                "lasts": settled(profile, rider.lasts, grade),
                "stages": (),
            }
        )
        for rider in riders
        if not rider.stages or min(grade.stage, len(profile.book.numbers.stage_ranks)) in rider.stages
    )
