"""The ways in which one attack of a series can end, for the duel and the battle."""

from typing import NamedTuple

from tangent_builder.combat.resolution.guard import Guard
from tangent_builder.combat.resolution.scenario import Scenario
from tangent_builder.combat.resolution.strike import Strike
from tangent_builder.dice.distribution import Distribution
from tangent_builder.rulebook.rulebook import Rulebook

from .exact import Odds


class Side(NamedTuple):
    """One fighter's attacks of a round on another."""

    attack: Scenario
    """Its first action, with the other fighter as the target."""
    actions: int
    initiative: int
    to_fell: int
    """The damage that brings the other fighter down."""
    off_hand: Scenario | None = None
    off_hand_actions: int = 0
    every: int = 1
    """It attacks in the last of each so many rounds, and charges in the others."""

    def plan(self) -> list[tuple[Scenario, int]]:
        """Each attack, with how many that hand has made before it."""
        hands = ((self.attack, self.actions), (self.off_hand, self.off_hand_actions))
        return [(hand, made) for hand, actions in hands if hand for made in range(actions)]

    def bleed(self, book: Rulebook) -> int:
        """Lost at the end of each round, once the target is wounded (A18). Of two hands, the less."""
        hands = (self.attack, self.off_hand or self.attack) if self.actions else ()
        riders = (Strike(book, hand).riders("ordinary", damaged=True) for hand in hands)
        return min((sum(rider.amount for rider in each) for each in riders), default=0)


class Ending(NamedTuple):
    damage: Distribution
    """Its chances add up to that of this ending."""
    overcome: bool | None = None
    """Whether it overcame the force field. None if it met none."""
    spared: bool = False
    """It cannot fell the target."""

    def ap_after(self, guard: Guard) -> int:
        return guard.ap if self.overcome is None else guard.ap_after(overcome=self.overcome)


def endings(odds: Odds, guard: Guard) -> list[Ending]:
    """Those that can happen, of a miss, a hit that the field holds, and one that overcomes it."""
    found, chances = [Ending(odds.damage)], odds.damage.chances
    if guard.target.field:
        pierced = Distribution(0, (max(chances[0] - (1 - odds.landed) - odds.held, 0.0), *chances[1:]))
        found = [
            Ending(Distribution.certain(0, 1 - odds.landed)),
            Ending(Distribution.certain(0, odds.held), overcome=False),
            Ending(pierced, overcome=True),
        ]
    if odds.spared:
        # The damage does not depend on the save, so each amount is spared as often as any other.
        last = found.pop()
        share, (unhurt, *hurt) = odds.spared / odds.hit, last.damage.chances
        found += [
            last._replace(damage=Distribution(0, (unhurt, *(chance * (1 - share) for chance in hurt)))),
            last._replace(damage=Distribution(0, (0.0, *(chance * share for chance in hurt))), spared=True),
        ]
    return [each for each in found if any(each.damage.chances)]
