"""Everyone who can be picked to fight. Each is read and judged only when picked."""

from collections.abc import Callable
from functools import cache, partial

from tangent_builder.campaign.campaign import core_campaign
from tangent_builder.combat.resolution.scenario import ScenarioError
from tangent_builder.exchange.files import FileProblem
from tangent_builder.library.errors import LibraryError
from tangent_builder.library.play_format import parse_state
from tangent_builder.play.character_in_play import CharacterInPlay
from tangent_builder.play.opponents import stock_opponents
from tangent_builder.rules import Evaluation
from tangent_builder.ui.shared.cards import Card
from tangent_builder.ui.shared.shelves import ready_made_cards, stored_cards
from tangent_builder.ui.shared.stock_opponent import opponent_setting
from tangent_builder.ui.shell.window import Shell


class Roster:
    def __init__(self, shell: Shell, subject: Evaluation | None) -> None:
        self._shell = shell
        self.names: dict[str, str] = {}
        self._makers: dict[str, Callable[[], CharacterInPlay]] = {}
        campaign, mine = core_campaign(), []
        with shell.reporting("Your library could not be read."):
            mine = stored_cards(shell, trashed=False)
        self.in_library = {card.id for card in mine}
        samples = ready_made_cards(campaign)
        for cards, suffix in ((mine, ""), (samples, " (ready-made)")):
            for card in cards:
                self._add(card.id, card.name + suffix, partial(self._from_card, card))
        stock = stock_opponents(campaign.book)
        for key, each in stock.items():
            self._add(
                f"stock {key}", f"{each.evaluation.character.title} (stock)", partial(stock.__getitem__, key)
            )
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
                self.attacker,
                self.names.get(self.attacker, character.title),
                partial(self._as_in_play, self.attacker, subject),
            )

    def fighter(self, key: str) -> CharacterInPlay:
        """Raises ScenarioError."""
        return self._makers[key]()

    def _add(self, key: str, name: str, make: Callable[[], CharacterInPlay]) -> None:
        self.names[key], self._makers[key] = name, cache(make)

    def _from_card(self, card: Card) -> CharacterInPlay:
        if not card.evaluation:
            raise ScenarioError(f"{card.name} cannot be read. Open it in the library to see why.")
        return self._as_in_play(card.id, card.evaluation)

    def _as_in_play(self, key: str, evaluation: Evaluation) -> CharacterInPlay:
        """At the start of a round."""
        try:
            state = parse_state(
                self._shell.library.play.load(key) if key in self.in_library else None, evaluation
            )
        except (FileProblem, LibraryError) as problem:
            raise ScenarioError(
                f"{problem} Open {evaluation.character.title} in Play to mend it."
            ) from problem
        return CharacterInPlay(evaluation, state.changed(acted=0, defended=0, round=1))
