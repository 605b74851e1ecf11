"""The bars and lines of the Combat screen's charts."""

import pytest

from tangent_builder.ui.kit.plot import Plot, Series, round_levels
from tangent_builder.ui.kit.theme import color


@pytest.mark.parametrize(
    ("top", "most", "levels"),
    [(108, 5, [0, 20, 40, 60, 80, 100]), (108, 3, [0, 50, 100]), (0.27, 3, [0, 0.1, 0.2])],
)
def test_the_scale_has_round_levels_that_fit(top, most, levels):
    assert round_levels(top, most) == pytest.approx(levels)


def inked_heights(qtbot, points, bars):
    plot = Plot("%")
    qtbot.addWidget(plot)
    plot.resize(200, 150)
    plot.show_series([Series("Chance", points)], bars=bars, names={}, top=0)
    image, ink = plot.grab().toImage(), color("accent")
    return [sum(image.pixelColor(x, y) == ink for y in range(image.height())) for x in range(image.width())]


def test_a_bar_is_as_tall_as_its_value(qtbot):
    heights = [height for height in inked_heights(qtbot, {0: 10, 5: 40}, bars=True) if height]
    assert heights[-1] == pytest.approx(4 * heights[0], abs=6)


@pytest.mark.parametrize("bars", [True, False])
@pytest.mark.parametrize(("points", "inked"), [({}, False), ({3: 1e-30}, True), ({0: 0, 900: 1e6}, True)])
def test_any_size_of_value_is_drawn(qtbot, points, inked, bars):
    assert any(inked_heights(qtbot, points, bars)) == inked
