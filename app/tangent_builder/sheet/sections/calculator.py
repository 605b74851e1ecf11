"""The printed combat calculator, on one page where it can be, to lie beside the first."""

from collections.abc import Iterator

from reportlab.platypus import Flowable

from tangent_builder.play.character_in_play import CharacterInPlay
from tangent_builder.rules import Evaluation
from tangent_builder.sheet.layout.fillers import FreshPageFor, RestOfPage

from .damage import mean_damage
from .odds import chances_in_brief, hit_chances
from .worksheet import damage_steps, damage_worksheet


def calculator(
    evaluation: Evaluation, in_play: CharacterInPlay | None = None, *, brief: bool = False
) -> Iterator[Flowable]:
    if brief:
        yield chances_in_brief(evaluation, damage_steps(evaluation))
        return
    parts = [
        *hit_chances(evaluation),
        *mean_damage(in_play or CharacterInPlay(evaluation)),
        *damage_worksheet(evaluation),
    ]
    yield FreshPageFor(parts)
    yield from parts
    yield RestOfPage()
