"""One attack, rolled and told step by step."""

from tangent_builder.combat.resolution.account import AccountLine
from tangent_builder.damage_systems.amounts import added, rolled_damage
from tangent_builder.damage_systems.interface import Result
from tangent_builder.dice.dice import Dice
from tangent_builder.dice.rolls import Rolls

from .charts import CHARTS, EFFECTS, Lasting, named
from .harm import (
    CRITICAL,
    D20,
    D100,
    Harm,
    Save,
    check,
    completed_pairs,
    dice_factor,
    dice_of,
    harm_of,
    is_far,
    lands,
    penalty,
    reduction,
)
from .scenario import Scenario


def in_rounds(count: int) -> str:
    return f"{count} round{'' if count == 1 else 's'}"


def _sum(face: int, bonus: int) -> str:
    return f"{face} {'+' if bonus > 0 else '-'} {abs(bonus)}" if bonus else str(face)


def roll_save(save: Save, rolls: Rolls) -> tuple[bool, AccountLine]:
    """Whether it is passed, and the line that says so."""
    face, _ = rolls.die(f"{save.cause.lower()} save", D20)
    total = face + save.bonus
    shown = f"{_sum(face, save.bonus)} = {total}" if save.bonus else str(face)
    verdict = "passed" if total >= save.dc else "failed"
    return total >= save.dc, AccountLine(
        f"{save.cause} save", f"{save.ability} {shown} against DC {save.dc}: {verdict}"
    )


class _Hit:
    def __init__(self, scenario: Scenario, rolls: Rolls) -> None:
        self._scenario, self._rolls = scenario, rolls
        self._target = scenario.target
        self._lines: list[AccountLine] = []

    def run(self) -> Result[Scenario]:
        factor = self._aim()
        if not factor:
            return Result(self._lines, 0, self._scenario)
        harm = self._damage(factor)
        if harm.ignites:
            self._gain("burning", "It takes an action to put out")
        if harm.bleeds:
            self._bleed()
        for save in harm.saves:
            passed, line = roll_save(save, self._rolls)
            self._lines.append(line)
            if not passed:
                self._fail(save)
        return Result(self._lines, harm.taken, Scenario(attack=self._scenario.attack, target=self._target))

    def _say(self, label: str, text: str, value: int | None = None) -> None:
        self._lines.append(AccountLine(label, text, value))

    def _set(self, **changes: object) -> None:
        self._target = self._target.model_copy(update=changes)

    def _aim(self) -> int:
        """How many times the dice are rolled: 0 on a miss."""
        scenario, attack = self._scenario, self._scenario.attack
        zone, off = CHARTS.zones[attack.zone], penalty(scenario)
        where = attack.zone.capitalize() + (f" ({attack.side})" if zone.limbs else "")
        far = ", the far side of a bladed target" if is_far(scenario) else ""
        self._say("Zone", f"{where}{far}: {off or 'no penalty'} to hit")
        natural_20 = attack.natural_20
        if defense := scenario.target.defense:
            face, _ = self._rolls.die("attack", D20)
            total, landed = face + attack.bonus + off, lands(scenario, face)
            shown = _sum(face, attack.bonus) + (f" - {-off} for the zone" if off else "")
            self._say("Attack", f"{shown} against {defense}: {'hit' if landed else 'miss'}", total)
            if not landed:
                return 0
            natural_20 = face == D20
        factor = dice_factor(scenario, natural_20)
        if zone.critical:
            effect = f"{factor} x the dice" if factor > 1 else "what that does is by that game's rules"
            self._say(CRITICAL, f"{where}{' on a natural 20' if natural_20 else ''}: {effect}")
        return factor

    def _damage(self, factor: int) -> Harm:
        scenario, target = self._scenario, self._target
        dice = dice_of(scenario, factor)
        damage = rolled_damage(dice, self._rolls)
        harm = harm_of(scenario, damage)
        shown = f"{dice} gives {damage}" if dice.groups else str(damage)
        self._say("Damage", f"{shown} {scenario.attack.type}", damage)
        if dr := reduction(scenario):
            typed = f" ({dr - target.dr} against {scenario.attack.type})" if dr > target.dr else ""
            self._say("DR", f"{dr}{typed} stops {damage - harm.dealt}", harm.dealt)
        hp_lost, stress = added("target.hp_lost", target.hp_lost, harm.hp), target.stress + harm.stress
        texts = {
            "Loses HP": f"{harm.hp}, making {hp_lost} in all",
            "Gains Stress": f"{harm.dealt} less Wisdom {target.wisdom}, at least 1, making {stress} in all",
            "Takes Subdual": f"{harm.subdual} against a CON modifier of {target.con_modifier}",
        }
        for kind, amount in harm.kinds.items():
            self._say(kind, texts[kind], amount)
        if not harm.kinds:
            self._say("Unharmed", "Nothing gets through", 0)
        self._set(hp_lost=hp_lost, stress=stress)
        return harm

    def _gain(self, condition: Lasting, text: str = "What it does is by that game's rules") -> None:
        self._say(named(condition), text)
        self._set(conditions=tuple(dict.fromkeys((*self._target.conditions, condition))))

    def _bleed(self) -> None:
        face, _ = self._rolls.die("bleed", D100)
        band = next((band for band in CHARTS.bleed.bands if band.low <= face <= band.high), None)
        triage = self._scenario.attack.triage
        self._say("Bleed roll", f"{face} on d{D100}, for {triage} triage{'' if band else ': no bleeding'}")
        if band:
            self._gain(band.condition)

    def _fail(self, save: Save) -> None:
        target = self._target
        if save.timed:
            dice = Dice.parse(CHARTS.duration)
            count = self._rolls.roll(f"{save.cause.lower()} rounds", dice) + dice.flat
            count = max(count, target.rounds.get(save.timed, 0))
            effect = EFFECTS.get(save.timed)
            self._say(
                save.failure, f"{effect}, for {in_rounds(count)}" if effect else f"For {in_rounds(count)}"
            )
            for name, text in completed_pairs(target.rounds, save.timed).items():
                self._say(name, text)
            self._set(rounds={**target.rounds, save.timed: count})
        elif save.lasting:
            self._gain(save.lasting)
        elif save.shaken:
            self._say(save.failure, "What it does is by that game's rules")
            self._set(shaken=max(target.shaken, save.shaken))
        else:
            dc = max(target.unconscious_dc, save.dc)
            self._say(save.failure, f"It retests each round at DC {dc}")
            self._set(unconscious_dc=dc)


def hit(scenario: Scenario, rolls: Rolls) -> Result[Scenario]:
    check(scenario)
    return _Hit(scenario, rolls).run()
