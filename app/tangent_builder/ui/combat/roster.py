"""Everyone who can be picked to fight. Each is judged only when picked."""

from collections.abc import Callable
from functools import cache, partial

from tangent_builder.campaign.campaign import core_campaign
from tangent_builder.combat.resolution.scenario import ScenarioError
from tangent_builder.exchange.files import FileProblem
from tangent_builder.library.errors import LibraryError
from tangent_builder.library.play_format import parse_state
from tangent_builder.play.character_in_play import CharacterInPlay
from tangent_builder.play.companions import companion_in_play, companion_names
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
        self._owners: dict[str, str] = {}
        campaign, mine, accompanied = core_campaign(), [], set()
        with shell.reporting("Your library could not be read."):
            mine = stored_cards(shell, trashed=False)
            accompanied = shell.library.with_companions()
        self.in_library = {card.id for card in mine}
        samples = ready_made_cards(campaign)
        self.attacker = (
            self._key_of(subject, samples) if subject else next(card.id for card in (*mine, *samples))
        )
        for cards, suffix in ((mine, ""), (samples, " (ready-made)")):
            for card in cards:
                if subject and card.id == self.attacker:
                    self._add_shown(card.name + suffix, subject)
                    continue
                self._add(card.id, card.name + suffix, partial(self._from_card, card))
                if (card.id in accompanied or cards is samples) and card.evaluation:
                    self._add_companions(card.id, card.evaluation)
        stock = stock_opponents(campaign.book)
        for key, each in stock.items():
            self._add(
                f"stock {key}", f"{each.evaluation.character.title} (stock)", partial(stock.__getitem__, key)
            )
        self.target = f"stock {opponent_setting(campaign.book).get()}"
        if subject and self.attacker not in self.names:
            self._add_shown(subject.character.title, subject)

    def owner_of(self, key: str) -> str:
        """A character's own key, or for a companion or vehicle that of its owner."""
        return self._owners.get(key, key)

    def fighter(self, key: str) -> CharacterInPlay:
        """Raises ScenarioError."""
        return self._makers[key]()

    def _add(self, key: str, name: str, make: Callable[[], CharacterInPlay]) -> None:
        self.names[key], self._makers[key] = name, cache(make)

    def _key_of(self, subject: Evaluation, samples: list[Card]) -> str:
        character, key = subject.character, subject.character.id or "shown"
        same = (
            card.id
            for card in samples
            if card.name == character.title and card.evaluation and card.evaluation.character == character
        )
        return key if key in self.in_library else next(same, key)

    def _add_shown(self, name: str, subject: Evaluation) -> None:
        self._add(self.attacker, name, partial(self._as_in_play, self.attacker, subject))
        self._add_companions(self.attacker, subject)

    def _add_companions(self, owner: str, evaluation: Evaluation) -> None:
        for key, name in companion_names(evaluation).items():
            self._owners[listed := f"{owner}/{key}"] = owner
            make = partial(self._companion, owner, key, name)
            self._add(listed, f"{name} ({evaluation.character.title}'s)", make)

    def _companion(self, owner: str, key: str, name: str) -> CharacterInPlay:
        if not (found := companion_in_play(self.fighter(owner), key)):
            raise ScenarioError(f"{name} must be built first. Open its owner in the builder.")
        return found.at(found.state.starting_round(1))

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
        return CharacterInPlay(evaluation, state.starting_round(1))
