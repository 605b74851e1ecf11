from tangent_builder.ui.builder.step_list import STEPS
from tests.support import plain


def test_next_names_the_step_only_where_the_name_fits(editing):
    player = editing(plain())
    player.window.resize(1280, 720)
    player.settle()
    rail, said = player.screen.rail, {}
    for title in (*(step.title for step in STEPS), "its traits"):
        rail.show_next(title)
        said[title] = rail.next.text()
        assert rail.next.sizeHint().width() <= rail.next.width(), title
        assert rail.next.toolTip() == f"Next: {title}"
    assert (said["Species"], said["Body and movement"]) == ("Next: Species", "Next  →")
