from tangent_builder.character.edits import put
from tangent_builder.rules.preview import preview
from tests.support import judged


def test_a_stat_that_was_not_shown_starts_from_its_usual_value():
    bought = judged(features=[{"id": "two-weapon-fighting"}]).character.features
    changes = preview(judged(), put(("features",), bought)).changes
    assert "Off-hand strike -4 → -2" in map(str, changes)
