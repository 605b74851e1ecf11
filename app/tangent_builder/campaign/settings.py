"""All that a GM sets in a campaign, one setting to a key, so that two sets of changes can be joined.

Decisions, reviews and awards are not settings, so nothing here touches them.
"""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from tangent_builder.rulebook.amendments import Amendments
from tangent_builder.rulebook.schema.pack import Pack

from .campaign import Campaign
from .homebrew import holding

Setting = tuple[str, str]
"""A part of the campaign, and for a list or a table the key in it."""
Settings = Mapping[Setting, Any]
"""None, or no key, is unset."""
PLAIN = ("name", "pitch", "rules_text", "budget", "strict", "damage_system")
LISTS = ("bans", "only", "approved")


def settings_of(campaign: Campaign) -> Settings:
    return {
        **{(key, ""): getattr(campaign, key) for key in PLAIN},
        **{("limits", key): most for key, most in campaign.limits if most is not None},
        **{(key, ref): True for key in LISTS for ref in getattr(campaign, key)},
        **{("numbers", key): value for key, value in campaign.amendments.numbers},
        **{("prices", ref): amount for ref, amount in campaign.amendments.prices},
        **pack_settings(campaign.packs),
    }


def pack_settings(packs: Sequence[Pack]) -> Settings:
    """The packs of a file that was written by hand may share an id."""
    ids = [pack.id for pack in packs]
    return {("packs", f"{pack.id} {ids[:at].count(pack.id)}"): pack for at, pack in enumerate(packs)}


def changes_between(start: Settings, end: Settings) -> Settings:
    return {key: end.get(key) for key in {**start, **end} if start.get(key) != end.get(key)}


def with_changes(campaign: Campaign, changes: Settings) -> Campaign:
    """Raises PackError."""
    settings = {**settings_of(campaign), **changes}

    def part(name: str) -> dict[str, Any]:
        return {key: value for (of, key), value in settings.items() if of == name and value is not None}

    values: dict[str, Any] = {key: settings[key, ""] for key in PLAIN}
    values |= {key: frozenset(part(key)) for key in LISTS}
    limits = campaign.limits.model_copy(
        update={key: settings.get(("limits", key)) for key, _ in campaign.limits}
    )
    changed = replace(
        campaign, limits=limits, amendments=Amendments.of(part("numbers"), part("prices")), **values
    )
    if any(name in ("packs", "numbers", "prices") for name, _ in changes):
        return holding(changed, part("packs").values())
    return changed
