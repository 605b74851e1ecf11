"""An encounter with each of its fighters worked out."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Any, Generic, NamedTuple, TypeVar

from tangent_builder.campaign.campaign import Campaign
from tangent_builder.character.model import Character
from tangent_builder.character.npc import Npc
from tangent_builder.combat.resolution.wounds import Life
from tangent_builder.play.character_in_play import CharacterInPlay
from tangent_builder.play.companions import companion_in_play
from tangent_builder.play.state import LogEntry, PlayState, SavedCondition
from tangent_builder.play.strikes import made_with
from tangent_builder.rules import Evaluation, evaluate, evaluate_npc
from tangent_builder.rules.stats.attacks.attack import Attack
from tangent_builder.text import numbered

from .edits import turn_order_of
from .model import MOST_ENTRIES_LOGGED, MOST_FIGHTERS, Encounter, Entrant, SavedFight

T = TypeVar("T")


class Combatant(NamedTuple):
    key: str
    name: str
    """No two in a fight are the same."""
    side: int
    entrant: Entrant
    now: CharacterInPlay
    crew: str = ""
    """For a vehicle that has only its owner to fire it: the owner's key."""
    abandoned: bool = False
    """Its `crew` is down."""

    @property
    def down(self) -> bool:
        return self.now.life is not Life.UP

    @property
    def out(self) -> bool:
        """It has no turn, is nobody's usual target, and does not keep its side in the fight."""
        return self.down or self.abandoned

    @property
    def defenses_left(self) -> int:
        target = self.now.target
        return max((target.defenses or 0) - target.defended, 0)

    def actions_left(self, attack: Attack | None = None) -> int:
        """With this attack, or else with the one that has the most."""
        ways = [attack] if attack else [each for each in self.now.attacks if not each.off_hand]
        left = (len(each.actions) - made_with(self.now.state, each) for each in ways)
        return max(0, 0, *left) if self.now.can_act else 0


class Fight:
    """Never changed: make a new one for each new encounter. Only one who changed is worked out again."""

    def __init__(
        self, encounter: Encounter, campaign: Campaign, numbers: Mapping[str, Mapping[str, Any]] | None = None
    ) -> None:
        """`numbers` are by fighter, for `CharacterInPlay.with_numbers`. They are never saved."""
        self.encounter, self.campaign, self.book = encounter, campaign, campaign.book
        self._numbers = numbers or {}
        self.saved = encounter.fight or SavedFight()

    def at(self, encounter: Encounter) -> "Fight":
        return Fight(encounter, self.campaign, self._numbers)

    @cached_property
    def combatants(self) -> dict[str, Combatant]:
        """By key, side by side. A companion that its owner no longer has is left out."""
        found = [
            Combatant(
                key,
                self._name(entrant, now, number),
                side,
                entrant,
                now.with_numbers(self._numbers.get(key, {})),
            )
            for side, entrant in self.encounter.entrants()
            for number, key in enumerate(entrant.fighter_keys, 1)
            if (now := self._in_play(entrant, key))
        ]
        names = numbered({each.key: each.name for each in found})
        down = {each.key for each in found if each.down}
        return {
            each.key: each._replace(name=names[each.key], crew=crew, abandoned=crew in down)
            for each in found
            for crew in [self._crew_of(each)]
        }

    def members(self, entrant: Entrant) -> list[Combatant]:
        return [self.combatants[key] for key in entrant.fighter_keys if key in self.combatants]

    def evaluation_of(self, entrant: Entrant) -> Evaluation:
        """For a companion, that of its owner."""
        return _evaluated(Same(entrant.npc or entrant.character), Same(self.campaign))

    def on_side(self, side: int) -> list[Combatant]:
        return [each for each in self.combatants.values() if each.side == side]

    def name_of(self, entrant: Entrant) -> str:
        """That of its one fighter, or such as "Pirate ×6"."""
        if not (members := self.members(entrant)):
            return entrant.name or entrant.companion
        if entrant.count == 1:
            return members[0].name
        return f"{self._name(entrant, members[0].now)} \N{MULTIPLICATION SIGN}{entrant.count}"

    @cached_property
    def side_names(self) -> list[str]:
        """No two are the same."""
        sides = enumerate(self.encounter.sides, 1)
        return list(numbered({str(at): side.name.strip() or f"Side {at}" for at, side in sides}).values())

    @cached_property
    def party(self) -> int:
        """The place of the first side with a character on it, or else of the first in the fight."""
        manned = [place for place, side in enumerate(self.encounter.sides) if side.fighters]
        first = manned[0] if manned[1:] else 0
        return next((side for side, each in self.encounter.entrants() if each.character), first)

    @cached_property
    def order(self) -> list[Entrant]:
        return [each for each in turn_order_of(self.encounter) if self.members(each)]

    @property
    def acting(self) -> Entrant | None:
        """Whose turn it is. None until initiative is known."""
        return next((each for each in self.order if each.key == self.saved.turn), None)

    @property
    def winner(self) -> int | None:
        """The one side that still stands, once all others are out."""
        standing = {each.side for each in self.combatants.values() if not each.out}
        fought = len({each.side for each in self.combatants.values()}) > 1
        return standing.pop() if fought and len(standing) == 1 else None

    def changed(self, **changes: Any) -> "Fight":
        """With these changes to `saved`."""
        return self.at(self.encounter.changed(fight=self.saved.changed(**changes)))

    def with_states(self, states: Mapping[str, PlayState]) -> "Fight":
        """The fight keeps one log for all."""
        quiet = {key: state.changed(log=()) for key, state in states.items()}
        had_turn = {
            key: self._not_renewed(key, held, states[key]) if key in states else held
            for key, held in self.saved.had_turn.items()
        }
        return self.changed(states={**self.saved.states, **quiet}, had_turn=had_turn)

    def _not_renewed(
        self, key: str, held: Iterable[SavedCondition], state: PlayState
    ) -> tuple[SavedCondition, ...]:
        """A condition that comes again for as long is equal to the old one, but a new object."""
        before = self.combatants[key].now.state.conditions
        renewed = [each for each in state.conditions if not any(each is old for old in before)]
        return tuple(each for each in held if each not in renewed)

    def logged(self, title: str, lines: Iterable[str] = (), **result: Any) -> "Fight":
        entry = LogEntry(title=title, lines=tuple(lines), **result)
        return self.changed(log=(*self.saved.log, entry)[-MOST_ENTRIES_LOGGED:])

    def _name(self, entrant: Entrant, now: CharacterInPlay, number: int = 0) -> str:
        name = entrant.name.strip() or now.evaluation.character.title
        return f"{name} {number}" if number and entrant.count > 1 else name

    def _in_play(self, entrant: Entrant, key: str) -> CharacterInPlay | None:
        evaluation = self.evaluation_of(entrant)
        state = Same(self.saved.states.get(key, entrant.state))
        if not entrant.companion:
            return _fighting(Same(evaluation), state)
        return _companion(
            self.owner_of(entrant) or _fighting(Same(evaluation), None), entrant.companion, state
        )

    def owner_of(self, companion: Entrant) -> CharacterInPlay | None:
        """A vehicle has its crew's numbers as they are now, if its owner is on its side."""
        owner = self.leader_of(companion)
        return None if owner.companion else self._in_play(owner, owner.fighter_keys[0])

    def leader_of(self, entrant: Entrant) -> Entrant:
        """On whose initiative it acts: a companion's owner, if that is on its side (K3), or else itself."""
        return self._owners.get(entrant.key, entrant)

    @cached_property
    def _owners(self) -> dict[str, Entrant]:
        return {
            each.key: owner
            for side in self.encounter.sides
            for each in side.fighters
            if each.companion
            for owner in reversed(side.fighters)
            if not owner.companion and owner.character == each.character
        }

    def _crew_of(self, fighter: Combatant) -> str:
        entrant, gunner = fighter.entrant, fighter.now.state.gunner
        if not (fighter.now.is_vehicle and entrant.key in self._owners) or (gunner and not gunner.empty):
            return ""
        designs = (
            each.design for each in self.evaluation_of(entrant).companions if each.key == entrant.companion
        )
        return (
            ""
            if any(each and each.processor for each in designs)
            else self._owners[entrant.key].fighter_keys[0]
        )


@dataclass(frozen=True, eq=False)
class Same(Generic[T]):
    """A key that stands for this very object. Models hold tables, and cannot be hashed."""

    held: T

    def __hash__(self) -> int:
        return id(self.held)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Same) and other.held is self.held


@lru_cache(maxsize=2 * MOST_FIGHTERS)
def _evaluated(who: Same[Npc | Character | None], campaign: Same[Campaign]) -> Evaluation:
    if isinstance(who.held, Npc):
        return evaluate_npc(who.held, campaign.held)
    return evaluate(who.held or Character(), campaign.held)


@lru_cache(maxsize=2 * MOST_FIGHTERS)
def _fighting(evaluation: Same[Evaluation], state: Same[PlayState] | None) -> CharacterInPlay:
    return CharacterInPlay(evaluation.held, state.held) if state else CharacterInPlay(evaluation.held)


@lru_cache(maxsize=MOST_FIGHTERS)
def _companion(owner: CharacterInPlay, key: str, state: Same[PlayState]) -> CharacterInPlay | None:
    return companion_in_play(owner, key, state.held)
