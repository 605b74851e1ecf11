"""Writing the campaign file that every player gets."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtWidgets import QWidget

from tangent_builder.campaign.campaign import Campaign
from tangent_builder.exchange.campaign_file import dump_campaign
from tangent_builder.exchange.files import safe_stem
from tangent_builder.exchange.kinds import FileKind
from tangent_builder.library.handouts import handout
from tangent_builder.reports.changes import pack_changes
from tangent_builder.rulebook.schema.pack import Pack
from tangent_builder.ui.kit.list_dialog import ListDialog
from tangent_builder.ui.kit.messages import ask_to_save
from tangent_builder.ui.shared.outputs import write_export

SUFFIX = ".campaign.json"


def hand_out(
    parent: QWidget, campaign: Campaign, in_library: list[Pack], renew: Callable[[list[Pack]], Campaign]
) -> None:
    """`renew` puts other packs into the campaign, so that it judges as the handout will."""
    latest = {pack.id: pack for pack in in_library}
    packs = [latest.get(pack.id, pack) for pack in campaign.packs]
    if not (changes := pack_changes(campaign.packs, packs)):
        _export(parent, campaign)
        return
    ListDialog(
        parent,
        "Hand out your latest homebrew?",
        "You have edited it since it was added to the campaign. Your desk will judge as the handout does.",
        {"Edits": changes},
        ("Include the edits", lambda: _export(parent, renew(packs))),
        "Cancel",
        ("Leave them out", lambda: _export(parent, campaign)),
    ).open()


def _export(parent: QWidget, campaign: Campaign) -> None:
    commented = any(decision.comment for decision in campaign.decisions)
    remark = (
        ". Your comments stay out of it: they go in each player's reply."
        if commented
        else ". Send it to your players."
    )

    def write(path: Path, _kind: str) -> None:
        write_export(parent, path, FileKind.CAMPAIGN, dump_campaign(handout(campaign)), remark=remark)

    name = safe_stem(campaign.name or "campaign") + SUFFIX
    ask_to_save(parent, "Hand out the campaign", name, [f"Tangent campaign (*{SUFFIX})"], write)
