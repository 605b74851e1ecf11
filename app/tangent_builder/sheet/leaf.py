"""The table layout: both sides of one leaf, set as tightly as this character needs."""

from collections.abc import Callable
from functools import partial

from reportlab.platypus import Flowable

from tangent_builder.play.character_in_play import CharacterInPlay
from tangent_builder.rules import Evaluation

from .layout.fillers import RestOfPage
from .layout.tightening import close_up, run_together
from .sections import IN_BRIEF, story_of
from .sections.description import description
from .sections.tracks import tracks

_SIDES = 2


def leaf(
    evaluation: Evaluation, in_play: CharacterInPlay | None, count_pages: Callable[[list[Flowable]], int]
) -> list[Flowable]:
    """What will not fit one leaf however it is set runs on, at its roomiest."""

    def roomy() -> list[Flowable]:
        return story_of(IN_BRIEF, evaluation, in_play)

    def close() -> list[Flowable]:
        return [*map(close_up, roomy())]

    def run_on() -> list[Flowable]:
        return [close_up(run_together(each)) for each in roomy()]

    def without_boxes() -> list[Flowable]:
        bare = partial(tracks, in_play=in_play, boxes=False)
        story = story_of([bare if each is tracks else each for each in IN_BRIEF], evaluation, in_play)
        return [close_up(run_together(each)) for each in story]

    ways = (roomy, close, run_on, without_boxes)
    fitting = next((way for way in ways if count_pages(way()) <= _SIDES), roomy)
    return [*fitting(), RestOfPage([*description(evaluation)])]
