"""Glyphs: the core rules have their own, and homebrew gets one too."""

import json

from tangent_builder.bundled import RESOURCES
from tangent_builder.rulebook.packs import core_rulebook
from tangent_builder.ui.kit.glyphs import glyph
from tangent_builder.ui.kit.theme import HUES

ASSIGNED = json.loads((RESOURCES / "glyphs.json").read_text(encoding="utf-8"))


def test_no_two_core_entries_of_a_kind_look_alike():
    book = core_rulebook()
    for kind, ids in (
        ("lineage", book.lineages),
        ("faction", book.factions),
        ("discipline", book.disciplines),
    ):
        assert set(ASSIGNED[kind]) == {"*", *ids}
        assert len({glyph(kind, key).shape for key in ids}) == len(ids)


def test_every_glyph_draws_something(qapp):
    for kind, keys in ASSIGNED.items():
        for key in keys:
            image = glyph(kind, key).pixmap(12, 2.0).toImage()
            assert image.width() == 24
            assert any(image.pixelColor(x, y).alpha() for x in range(24) for y in range(24)), key


def test_homebrew_gets_the_plain_shape_and_a_color():
    made_up = glyph("faction", "salt-guild")
    assert (made_up.shape, made_up.token in HUES) == ("flag", True)
