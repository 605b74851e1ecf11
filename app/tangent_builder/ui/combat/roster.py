"""Everyone who can be picked to fight. Each is read and judged only when picked."""

from collections.abc import Callable
from functools import cache, partial

from tangent_builder.campaign.campaign import core_campaign
from tangent_builder.combat.fighter.fighter import Fighter, fighter
from tangent_builder.combat.resolution.scenario import ScenarioError
from tangent_builder.rules import Evaluation
from tangent_builder.ui.shared.cards import Card
from tangent_builder.ui.shared.shelves import ready_made_cards, stored_cards
from tangent_builder.ui.shared.sparring import opponent_setting, opponents
from tangent_builder.ui.shell.window import Shell


class Roster:
    def __init__(self, shell: Shell, subject: Evaluation | None) -> None:
        self.names: dict[str, str] = {}
        self._makers: dict[str, Callable[[], Fighter]] = {}
        campaign, mine = core_campaign(), []
        with shell.reporting("Your library could not be read."):
            mine = stored_cards(shell, trashed=False)
        self.in_library = {card.id for card in mine}
        samples = ready_made_cards(campaign)
        for cards, suffix in ((mine, ""), (samples, " (ready-made)")):
            for card in cards:
                self._add(card.id, card.name + suffix, partial(_from_card, card))
        stock = opponents(campaign.book)
        for name in stock:
            self._add(f"stock {name}", f"{name} (stock)", partial(stock.__getitem__, name))
        self.target = f"stock {opponent_setting(campaign.book).get()}"
        self.attacker = next(iter(self.names), "")
        if subject:
            character, key = subject.character, subject.character.id or "shown"
            same = (
                card.id
                for card in samples
                if card.name == character.title and card.evaluation and card.evaluation.character == character
            )
            self.attacker = key if key in self.names else next(same, key)
            self._add(
                self.attacker, self.names.get(self.attacker, character.title), partial(fighter, subject)
            )

    def fighter(self, key: str) -> Fighter:
        """Raises ScenarioError."""
        return self._makers[key]()

    def _add(self, key: str, name: str, make: Callable[[], Fighter]) -> None:
        self.names[key], self._makers[key] = name, cache(make)


def _from_card(card: Card) -> Fighter:
    if not card.evaluation:
        raise ScenarioError(f"{card.name} cannot be read. Open it in the library to see why.")
    return fighter(card.evaluation)
