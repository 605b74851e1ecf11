"""Everyone who can be picked to fight. Each is judged only when picked."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import cache, partial

from tangent_builder.campaign.campaign import core_campaign
from tangent_builder.campaign.homebrew import carry
from tangent_builder.character.model import Character
from tangent_builder.combat.resolution.scenario import ScenarioError
from tangent_builder.exchange.files import FileProblem
from tangent_builder.exchange.samples import ready_made
from tangent_builder.library.errors import LibraryError
from tangent_builder.library.gm.desk import DeskNotes
from tangent_builder.library.gm.submissions import Submissions
from tangent_builder.library.play_format import parse_state
from tangent_builder.planning.npcs import stock_npc
from tangent_builder.play.character_in_play import CharacterInPlay
from tangent_builder.play.companions import companion_in_play, companion_names, with_companion
from tangent_builder.play.encounter.edits import character_entrant
from tangent_builder.play.encounter.model import Entrant
from tangent_builder.play.state import FRESH, PlayState
from tangent_builder.play.stock_npcs import stock_in_play
from tangent_builder.rules import Evaluation, evaluate
from tangent_builder.ui.shared.campaigns.picker import usual_campaign
from tangent_builder.ui.shared.cards import Card
from tangent_builder.ui.shared.shelves import ready_made_cards, stored_cards
from tangent_builder.ui.shared.stock_opponent import opponent_setting
from tangent_builder.ui.shell.window import Shell


class Roster:
    def __init__(self, shell: Shell, subject: Evaluation | None) -> None:
        self._shell = shell
        self.names: dict[str, str] = {}
        self._makers: dict[str, Callable[[], CharacterInPlay]] = {}
        self._made: dict[str, CharacterInPlay] = {}
        self._owners: dict[str, str] = {}
        self._usual = self.campaign = usual_campaign(shell)
        """That of the fight. Those who are in no campaign are built by it."""
        mine, accompanied, party = [], set(), {}
        with shell.reporting("Your library could not be read."):
            mine = stored_cards(shell, trashed=False)
            accompanied, party = shell.library.with_companions(), self._party()
        self.in_library = {card.id for card in mine}
        samples, stock = ready_made_cards(core_campaign()), core_campaign().book.stock_npcs
        self._stock_keys = {f"stock {key}": key for key in stock}
        self._in_no_campaign = {*(card.id for card in samples), *self._stock_keys}
        self.attacker = (
            self._key_of(subject, samples, party)
            if subject
            else next(iter([*(card.id for card in mine), *party, samples[0].id]))
        )
        for card in mine:
            if subject and card.id == self.attacker:
                self._add_shown(card.name, subject)
                continue
            self._add(card.id, card.name, partial(self._from_card, card))
            if card.id in accompanied and card.evaluation:
                self._add_companions(card.id, card.evaluation)
        for key, (name, evaluation) in party.items():
            self._add(key, name, partial(self._as_in_play, key, evaluation))
            self._add_companions(key, evaluation)
        for card, character in zip(samples, ready_made(), strict=True):
            self._add(card.id, f"{card.name} (ready-made)", partial(self._sample, card.id, character))
            if card.evaluation:
                self._add_companions(card.id, card.evaluation)
        for key, each in stock.items():
            self._add(f"stock {key}", f"{each.name} (stock)", partial(self._stock, key))
        self.target = f"stock {opponent_setting(core_campaign().book).get()}"
        if subject and self.attacker not in self.names:
            twin = subject.character.id in self.in_library
            self._add_shown(subject.character.title + " (as shown)" * twin, subject)

    def has_campaign(self, key: str) -> bool:
        return self.owner_of(key) not in self._in_no_campaign

    def follow(self, attacker: str, target: str) -> bool:
        """Takes the campaign of the first of them who has one. Says whether that changed the rulebook.

        Raises ScenarioError.
        """
        own = (self.fighter(key).evaluation.campaign for key in (attacker, target) if self.has_campaign(key))
        before, self.campaign = self.campaign, next(own, self._usual)
        if before.book is self.campaign.book:
            return False
        self._made = {key: made for key, made in self._made.items() if self.has_campaign(key)}
        return True

    def owner_of(self, key: str) -> str:
        """A character's own key, or for a companion or vehicle that of its owner."""
        return self._owners.get(key, key)

    def fighter(self, key: str) -> CharacterInPlay:
        """Raises ScenarioError."""
        if key not in self._made:
            self._made[key] = self._makers[key]()
        return self._made[key]

    def entrant(self, key: str, state: PlayState) -> Entrant:
        """For an encounter. Raises ScenarioError."""
        if key in self._stock_keys:
            return Entrant(npc=stock_npc(self.campaign.book, self._stock_keys[key]), state=state)
        owner = self.owner_of(key)
        companion = key.removeprefix(owner).removeprefix("/")
        evaluation = self.fighter(owner).evaluation
        return character_entrant(
            carry(evaluation.campaign)(evaluation.exported()),
            with_companion(FRESH, companion, state) if companion else state,
            companion=companion,
            source="library" if owner in self.in_library else "",
        )

    def _add(self, key: str, name: str, make: Callable[[], CharacterInPlay]) -> None:
        self.names[key], self._makers[key] = name, make

    def _party(self) -> dict[str, tuple[str, Evaluation]]:
        """By key, the name and evaluation of each who was handed in and is in a party at the desk."""
        library, found = self._shell.library, {}
        rules = cache(lambda key: library.campaigns.intact(key) or replace(core_campaign(), id=key))
        for campaign_id, holder in DeskNotes(library.database).seats():
            with suppress(LibraryError):  # The desk says what is damaged.
                if latest := next(Submissions(library.database).newest_first(campaign_id, holder), None):
                    campaign = rules(campaign_id)
                    name = f"{latest.character.title} ({campaign.name.strip() or 'the'} party)"
                    found[f"party {campaign_id} {holder}"] = name, evaluate(latest.character, campaign)
        return dict(sorted(found.items(), key=lambda each: each[1][0].casefold()))

    def _sample(self, key: str, character: Character) -> CharacterInPlay:
        return self._as_in_play(key, evaluate(character, self.campaign))

    def _stock(self, key: str) -> CharacterInPlay:
        return stock_in_play(self.campaign.book, key)

    def _key_of(
        self, subject: Evaluation, samples: list[Card], party: dict[str, tuple[str, Evaluation]]
    ) -> str:
        """A file or a submission that is judged by another campaign is not the library's character."""
        character, campaign_id, key = subject.character, subject.campaign.id, str(subject.character.id)
        for seat, (_, member) in party.items():
            is_here = member.campaign.id == campaign_id and member.character == character
            if is_here and self._shell.current.id == "desk":
                return seat
        with suppress(LibraryError):
            if key in self.in_library and self._shell.campaign_for(key).id == campaign_id:
                return key
        same = (
            card.id
            for card in samples
            if card.name == character.title and card.evaluation and card.evaluation.character == character
        )
        return next(same, "shown") if campaign_id in ("", self._usual.id) else "shown"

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
