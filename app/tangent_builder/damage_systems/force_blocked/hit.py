"""One blow of known damage, followed through each source of PFb."""

from typing import NamedTuple, TypeVar

from tangent_builder.combat.resolution.account import AccountLine
from tangent_builder.combat.resolution.scenario import ScenarioError, ScenarioKey
from tangent_builder.damage_systems.amounts import added
from tangent_builder.damage_systems.interface import Result

from .numbers import NUMBERS, Backlash
from .scenario import Armor, Rated, Scenario, Soaking

R = TypeVar("R", bound=Rated)
CAUSES: dict[Backlash, str] = {
    "blocked": "wholly blocked",
    "critical": "critical strike",
    "shatter": "shatter",
}


class Force(NamedTuple):
    damage: int
    penetration: int

    def held_by(self, pfb: int) -> "Force":
        """Penetration cancels PFb first, and what is left of the PFb stops damage."""
        cancelled = min(self.penetration, pfb)
        return Force(min(self.damage, pfb - cancelled), cancelled)


def worn(thing: R, loss: int) -> R:
    return thing.model_copy(update={"lost": min(thing.lost + loss, thing.pfb)}) if loss else thing


def weapon_loss(before: Rated, after: Rated) -> str:
    dulled = after.penetration_lost - before.penetration_lost
    return f"PFb {before.left} falls to {after.left}" + (f", and penetration by {dulled}" if dulled else "")


class Hit:
    """`events` names what came of it, as the odds do."""

    def __init__(self, scenario: Scenario, damage: int) -> None:
        self._attack, self._target = scenario.attack, scenario.target
        self.lines: list[AccountLine] = []
        self.events: list[str] = []
        self._changes: dict[str, object] = {}
        self._force = Force(damage, self._penetration())
        blocked = False
        if self._attack.parried and self._target.weapon.left:
            blocked = self._parry()
        else:
            if self._attack.parried:
                self.lines.append(AccountLine("Parry", "The target has no whole weapon to parry with"))
            self._land()
        self.damage = self._force.damage
        self.lines.append(
            AccountLine("Damage taken", "Gets through" if self.damage else "Unharmed", self.damage)
        )
        self._striker = self._backlash(blocked)

    def result(self, opening: AccountLine) -> Result[Scenario]:
        taken = added("target.damage_taken", self._target.damage_taken, self.damage)
        after = Scenario(
            attack=self._attack.model_copy(update={"weapon": self._striker}),
            target=self._target.model_copy(update={**self._changes, "damage_taken": taken}),
        )
        return Result([opening, *self.lines], self.damage, after)

    def _event(self, name: str, text: str) -> None:
        self.events.append(name)
        self.lines.append(AccountLine(name, text))

    def _penetration(self) -> int:
        attack = self._attack
        if attack.melee and attack.weapon.broken:
            raise ScenarioError(
                ScenarioKey("attack.weapon"),
                ": the attacker's weapon is broken. Lower its PFb lost to go on.",
            )
        dulled = min(attack.weapon.penetration_lost, attack.penetration) if attack.melee else 0
        natural = attack.natural_penetration if attack.melee else 0
        total = max(attack.penetration - dulled + natural, 0)
        text = str(attack.penetration)
        text += f" - {dulled} for the weapon's wear" if dulled else ""
        text += f" {'+' if natural > 0 else '-'} {abs(natural)} natural" if natural else ""
        if attack.penetration or natural:
            self.lines.append(AccountLine("Penetration", f"{text} = {total}" if dulled or natural else text))
        return total

    def _meet(self, label: str, pfb: int, note: str = "") -> Force:
        held = self._force.held_by(pfb)
        self._force = Force(self._force.damage - held.damage, self._force.penetration - held.penetration)
        cancelled = f", less {held.penetration} penetration," if held.penetration else ""
        self.lines.append(
            AccountLine(label, f"PFb {pfb}{note}{cancelled} stops {held.damage}", self._force.damage)
        )
        return held

    def _soak(self, label: str, thing: Soaking, held: Force) -> int:
        """Damage and penetration are counted apart, each against its own Soak."""
        soaks = (thing.soak, thing.soak_penetration or thing.soak)
        parts = [
            (amount // soak, f"{amount} {kind} against Soak {soak}")
            for kind, amount, soak in zip(Force._fields, held, soaks, strict=True)
            if soak and amount >= soak
        ]
        loss = sum(points for points, _ in parts)
        if loss:
            after = worn(thing, loss)
            fall = f"PFb {thing.left} falls to {after.left}"
            why = ", ".join(f"{points} for {reason}" for points, reason in parts)
            self._event(
                f"{label} wears", f"{weapon_loss(thing, after) if label == 'Weapon' else fall}: {why}"
            )
        return loss

    def _parry(self) -> bool:
        """Whether the weapon blocked all of it. The target is unharmed either way."""
        weapon = self._target.weapon
        loss = self._soak("Weapon", weapon, self._meet("Parry", weapon.left))
        margin, self._force = sum(self._force), Force(0, 0)
        if margin:
            ruling = "" if weapon.breaks_at else ". It may break if the GM finds that drastic"
            self._event("Weapon overcome", f"By {margin}, but a parry lets no damage through{ruling}")
        drastic = 0 < weapon.breaks_at <= margin
        self._changes["weapon"] = after = worn(weapon, weapon.left if drastic else loss)
        if after.broken:
            self._event("Weapon breaks", "It is drastically overcome" if drastic else "It has no PFb left")
        return not margin

    def _land(self) -> None:
        target = self._target
        covered = [self._wear("magic", target.magic), self._wear("armor", target.armor)]
        if any(covered) and not any(self._force):
            self._event("Stopped by artificial PFb", "The attack does not count as successful")
            return
        if target.natural_pfb:
            self._natural()
        if self._attack.red and self._force.damage:
            self._event("Red damage", "How much, and any more for penetration, is by that game's rules")
            if target.active and target.natural_pfb:
                self._changes["active"] = False
                self._event("Natural PFb deactivated", f"Reactivating costs {NUMBERS.reactivation_ki} Ki")

    def _wear(self, key: str, armor: Armor) -> bool:
        """Whether it gave any PFb against this blow."""
        if not armor.left:
            return False
        label = key.capitalize()
        pfb = max(armor.left - armor.less_here - (armor.less_in_melee if self._attack.melee else 0), 0)
        held = self._meet(label, pfb, f" (reduced from {armor.left})" if pfb < armor.left else "")
        self._changes[key] = worn(armor, self._soak(label, armor, held))
        return pfb > 0

    def _natural(self) -> None:
        attack, pfb = self._attack, self._target.natural_pfb
        if not self._target.active:
            self.lines.append(AccountLine("Natural", "Not active, so it stops nothing", self._force.damage))
        elif attack.weak_point or attack.injury_red >= NUMBERS.exposed_red:
            where = "a weak point" if attack.weak_point else "an exposed injury"
            self._meet("Natural", pfb // 2, f" (half of {pfb}, at {where})")
        else:
            self._meet("Natural", pfb)
        self._changes["natural_pfb"] = left = max(pfb - NUMBERS.natural_drop, 0)
        self._event("Natural PFb drops", f"The attack was successful: {pfb} falls to {left}")

    def _backlash(self, blocked: bool) -> Rated:
        attack, weapon = self._attack, self._attack.weapon
        met = {"blocked": blocked, "critical": attack.critical, "shatter": attack.shatter}
        losses = {words: NUMBERS.backlash[cause] for cause, words in CAUSES.items() if met[cause]}
        if not (attack.melee and losses):
            return weapon
        after = worn(weapon, sum(losses.values()))
        why = ", ".join(f"{loss} PFb ({words})" for words, loss in losses.items())
        fall = f". {weapon_loss(weapon, after)}" if weapon.pfb else ""
        self._event("Backlash", f"The attacker's melee weapon loses {why}{fall}")
        if after.broken:
            self._event("Attacker's weapon breaks", "It has no PFb left")
        return after
