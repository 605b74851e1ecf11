"""The four detections, beside speeds and reach."""

from collections.abc import Iterator
from typing import get_args

from reportlab.platypus import Flowable

from tangent_builder.rulebook.schema.mechanics import Mode
from tangent_builder.rules import Evaluation
from tangent_builder.sheet.layout.boxes import tile, tiles
from tangent_builder.sheet.layout.columns import GUTTER, SECTION_GAP, section
from tangent_builder.sheet.layout.rows import Row
from tangent_builder.sheet.words import DASH

_DETECTION_WIDTH = 208


def senses_and_movement(evaluation: Evaluation) -> Iterator[Flowable]:
    yield Row(
        [_detection(evaluation), _movement(evaluation)],
        [_DETECTION_WIDTH, None],
        gap=GUTTER,
        top=True,
        after=SECTION_GAP,
    )


def _detection(evaluation: Evaluation) -> Flowable:
    keys = [key for key in evaluation.profile.stat_keys() if key.startswith("perception.")]
    boxes = [tile(key.removeprefix("perception."), evaluation.stat(key).signed) for key in keys]
    return section("Detection", [tiles(*boxes)], hint=f"Perception {evaluation.stat('perception').signed}")


def _movement(evaluation: Evaluation) -> Flowable:
    speeds = [evaluation.stat(f"speed.{mode}") for mode in get_args(Mode)]
    boxes = [tile(speed.name, speed.text if speed.value else DASH) for speed in speeds]
    more = evaluation.stat("reach")
    reach = tile(f"Reach {more.signed}" if more.value else "Reach", evaluation.profile.size.reach or DASH)
    return section("Movement and reach", [tiles(*boxes, reach)], hint="Speeds in feet")
