"""Homebrew for tests."""

import json
from pathlib import Path

from tangent_builder.campaign.campaign import core_campaign
from tangent_builder.campaign.homebrew import with_packs
from tangent_builder.exchange.pack_file import parse_pack

DOCS = Path(__file__).parent.parent / "docs"
EXAMPLE = DOCS / "example.tangent-pack.json"


def knack(entry_id="knack", **keys):
    return {"id": entry_id, "name": entry_id.title(), "category": "combat", "bp": 3} | keys


def pack(**tables):
    return parse_pack(json.dumps({"format": "tangent-pack", "version": 1} | tables).encode(), "brew.json")


def campaign_with(**tables):
    return with_packs(core_campaign(), [pack(**tables)])
