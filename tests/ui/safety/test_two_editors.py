"""An editor that has been open while another window changed the same thing."""

from contextlib import closing
from dataclasses import replace

from PySide6.QtCore import Qt

from tangent_builder.campaign.campaign import core_campaign
from tangent_builder.library.store import Library
from tangent_builder.ui.shared.campaigns.content_tab import BANNED
from tangent_builder.ui.shared.campaigns.page import edit_campaign
from tests.ui.homebrew.conftest import Author


def test_bans_from_both_windows_stay(start):
    player = start()
    with closing(Library.open()) as other:
        edit_campaign(player.window, other.campaigns.save(replace(core_campaign(), id="rim", name="Rim")))
        mine, theirs = "species.human", "feature.quick"
        other.campaigns.change("rim", lambda campaign: replace(campaign, bans=frozenset([theirs])))
        player.screen.content.row(mine).setCheckState(BANNED, Qt.CheckState.Checked)
        assert other.campaigns.load("rim").banned == {mine, theirs}


def test_both_versions_of_a_pack_stay(start):
    gm = Author(start())
    gm.new_pack("Rim")
    with closing(Library.open()) as other:
        other.packs.save(gm.stored().model_copy(update={"name": "Theirs"}))
    gm.new("Feature", "Knack")
    gm.fill("Cost in BP", "7")
    found = [(pack.name, len(pack.features)) for pack in gm.packs()]
    assert found == [("Rim", 1), ("Theirs (changed elsewhere)", 0)]
