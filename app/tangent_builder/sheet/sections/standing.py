"""What the character brings to the table beyond rolls: levels, means and nature."""

from collections.abc import Iterator

from reportlab.platypus import Flowable

from tangent_builder.reports.describe import Fact, facts
from tangent_builder.rules import Evaluation
from tangent_builder.rules.stats.ownership import spending_limit
from tangent_builder.rules.stats.technology import era
from tangent_builder.rules.stats.wealth import wealth_level
from tangent_builder.sheet.layout.boxes import tile, tiles
from tangent_builder.sheet.layout.columns import Columns, section, with_next
from tangent_builder.sheet.layout.text import BODY, SMALL, Text, bold, run_on

from .paces import paces_in_brief

_STATS = ("tech_level", "meta_level", "wealth", "equipment", "reputation", "stability")
_SPECIES_FACTS = ("Lineage", "Type", "Speed in its other form", "Powers", "Marked as")


def standing(evaluation: Evaluation, *, brief: bool = False) -> Iterator[Flowable]:
    if brief:
        levels = [(stat.name, stat.text) for stat in map(evaluation.stat, _STATS)]
        rest = [("Means" if label in dict(levels) else label, text) for label, text in _facts(evaluation)]
        lines = [Text(SMALL, *run_on([*levels, *rest]), after=1.5), *paces_in_brief(evaluation)]
        yield section("Standing, means and paces", lines)
        return
    boxes = tiles(*(tile(stat.name, stat.text) for stat in map(evaluation.stat, _STATS)), after=5)
    lines = [Text(BODY, bold(label), f"  {text}", after=2) for label, text in _facts(evaluation) if text]
    yield section("Standing and means", [with_next(boxes), Columns(lines, 2)])


def _facts(evaluation: Evaluation) -> Iterator[Fact]:
    book, profile = evaluation.book, evaluation.profile
    if species := evaluation.build.species:
        yield from (fact for fact in facts(book, species) if fact[0] in _SPECIES_FACTS)
    yield "Wealth", f"{wealth_level(profile).name}: owns anything up to CR {spending_limit(profile)}"
    yield "Technology", era(profile).name
    yield "Caste", evaluation.character.picks.species.caste or ""
    yield "Key ability", book.abilities[profile.key_ability].name if profile.key_ability else ""
