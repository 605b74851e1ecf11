"""The cards of the library screen, read from the library and from the ready-made characters."""

from collections.abc import Callable
from datetime import datetime
from functools import cache, partial

from tangent_builder.campaign.campaign import Campaign, core_campaign
from tangent_builder.character.model import BACKGROUNDS, Character
from tangent_builder.exchange.samples import ready_made
from tangent_builder.library.errors import LibraryError
from tangent_builder.library.store import Summary
from tangent_builder.rules import Evaluation, evaluate
from tangent_builder.ui.shell.window import Shell

from .cards import Card


def stored_cards(shell: Shell, *, trashed: bool) -> list[Card]:
    """Each is judged by its own campaign, and only once it is in sight."""

    own_rules = cache(lambda: shell.library.rules(None))

    def judge(row: Summary) -> Evaluation | None:
        try:
            return shell.library.evaluation(row.id, None if row.campaign else own_rules())
        except LibraryError:
            return None  # The card says so, and opening it gives the cause.

    campaign, rows = core_campaign(), shell.library.summaries(trashed)
    names = shell.library.campaigns.names() if any(row.campaign for row in rows) else {}
    return [
        _card(row.id, row, campaign, row.updated, partial(judge, row), names.get(row.campaign or "", ""))
        for row in rows
    ]


def ready_made_cards(campaign: Campaign) -> list[Card]:
    return [
        _card(f"ready-made {position}", character, campaign, None, partial(evaluate, character, campaign))
        for position, character in enumerate(ready_made())
    ]


def _card(
    card_id: str,
    about: Summary | Character,
    campaign: Campaign,
    updated: datetime | None,
    judge: Callable[[], Evaluation | None],
    campaign_name: str = "",
) -> Card:
    card = Card(
        card_id, about.name.strip() or Character().title, (), about.player, updated, judge, campaign_name
    )
    names = []
    for kind in BACKGROUNDS:
        if entry_id := getattr(about, kind):
            entry = campaign.book.backgrounds[kind].get(entry_id)
            if entry is None and (evaluation := card.evaluation):
                entry = evaluation.book.backgrounds[kind].get(entry_id)
            names.append(entry.name if entry else entry_id)
    card.backgrounds = tuple(names)
    return card
