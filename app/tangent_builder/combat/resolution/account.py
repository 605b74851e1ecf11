"""What happened? One attack, step by step, from the dice."""

from dataclasses import dataclass, field
from typing import NamedTuple

from tangent_builder.dice.rolls import Rolls
from tangent_builder.rulebook.rulebook import Rulebook
from tangent_builder.rules.stats.stat import Stat, Term
from tangent_builder.text import counted

from .guard import Guard
from .scenario import Scenario
from .strike import Quality, Strike


class AccountLine(NamedTuple):
    label: str
    text: str
    value: int | None = None
    """The total, or the damage that is left, after this step."""


@dataclass
class Account:
    strike: Strike
    guard: Guard
    ap: int
    """The field's, afterwards."""
    lines: list[AccountLine] = field(default_factory=list)
    quality: Quality = "ordinary"
    hit: bool = False
    location: str | None = None
    blow: int = 0
    """Before anything is taken off."""
    rush: int = 0
    """The part of the blow that came from speed."""
    damage: int = 0
    wild: int | None = None
    """The damage of a Wild Shot, to whatever it finds."""

    def say(self, label: str, text: str, value: int | None = None) -> None:
        self.lines.append(AccountLine(label, text, value))


def resolve(book: Rulebook, scenario: Scenario, rolls: Rolls) -> Account:
    """Raises ScenarioError or RollError. What the damage then does is in `aftermath`."""
    strike = Strike(book, scenario)
    return resolve_strike(strike, Guard(strike), rolls)


def resolve_strike(strike: Strike, guard: Guard, rolls: Rolls) -> Account:
    account = Account(strike, guard, guard.ap)
    _timing(account)
    margin = _contest(account, rolls)
    if account.hit:
        _locate(account, rolls)
        _roll_damage(account, rolls)
        if (left := _layers(account)) > 0:
            _wound(account, rolls, left, margin)
    elif account.quality == "fumble":
        account.wild = max(rolls.roll("weapon", strike.own_dice) + strike.dice.flat, 0)
        text = f"Something within short range, picked at random, takes {account.wild}. It may be the target."
        account.say("Wild Shot", text)
    return account


def _timing(account: Account) -> None:
    """The attack is worked out all the same, since a feature or the GM may allow it."""
    strike = account.strike
    attacker, attack, target = strike.scenario.attacker, strike.scenario.attack, strike.scenario.target
    allowed = strike.book.tier(attacker.rank).actions if attacker.actions is None else attacker.actions
    if attacker.rank <= 0:
        account.say("Untrained", "the attack takes the full round")
    if attack.action > allowed and not attack.opening:
        text = f"this is action {attack.action}, and rank {attacker.rank} gives {counted(allowed, 'action')}"
        account.say("Too many actions", text)
    if target.defense is not None and target.defenses is not None and target.defended >= target.defenses:
        account.say("No defense left", f"the target has {counted(target.defenses, 'defense')} in a round")


def _die(account: Account, rolls: Rolls, name: str, bonus: Stat, lean: int) -> tuple[int, int]:
    face, shown = rolls.die(name, account.strike.book.combat.die, lean)
    counts = account.strike.counts(face)
    total = Stat.sum(
        name, name, [Term(f"for a natural {shown}" if counts != face else "rolled", counts), *bonus.terms]
    )
    kept = f"; {shown}" if lean and counts == face else ""
    account.say(name.capitalize(), total.formula + kept, total.number)
    return face, total.number


def _contest(account: Account, rolls: Rolls) -> int:
    strike = account.strike
    face, total = _die(account, rolls, "strike", strike.bonus, strike.lean)
    if strike.defense:
        _, against = _die(account, rolls, "defense", strike.defense, strike.defense_lean)
    else:
        against = strike.cr.number
        account.say("Unopposed", strike.cr.formula, against)
    margin = total - against
    account.quality, account.hit = strike.quality(face), margin >= strike.least_margin
    if account.hit:
        kind = {"ordinary": "Hit", "critical": "Critical hit", "fumble": "Fumbled hit"}[account.quality]
        account.say(kind, f"by {margin}" if margin else "exactly")
    else:
        account.say("Miss", f"by {-margin}" if margin else "the defender wins ties")
    return margin


def _locate(account: Account, rolls: Rolls) -> None:
    strike = account.strike
    account.location, how = strike.fixed_location(account.quality), "called" if strike.called else "uncalled"
    if account.location is None:
        face, _ = rolls.die("location", strike.location_die)
        account.location, how = strike.location_at(face), f"{face} on a d{strike.location_die}"
    account.say("Location", f"{strike.locations[account.location].name} ({how})")


def _roll_damage(account: Account, rolls: Rolls) -> None:
    strike = account.strike
    rolled, shown = rolls.leaning("weapon", strike.own_dice, strike.dice_lean)
    source = f"on {strike.own_dice}{shown.removeprefix(str(rolled))}"
    terms = [Term(source, rolled)]
    if account.quality == "critical":
        terms.append(Term("critical", rolled * (strike.book.fighting.critical_factor - 1)))
    speed = Term(f"on {strike.rush_dice} for speed", rolls.roll("speed", strike.rush_dice))
    terms += [*strike.precision(account.quality), speed]
    impact = Term("impact", strike.impact(sum(term.amount for term in terms)))
    blow = Stat.sum("damage", "Damage", [*terms, impact])
    account.blow, account.rush = blow.number, speed.amount + impact.amount
    account.say("Blow", blow.formula, blow.number)


def _layers(account: Account) -> int:
    guard, left = account.guard, account.blow
    for term in guard.ahead:
        left -= term.amount
        account.say(term.source, f"takes off {term.amount}", max(left, 0))
    overcome = left > guard.field_dr
    account.ap = guard.ap_after(overcome=overcome)
    if guard.field_dr or account.ap != guard.ap:
        left = left - guard.absorbs if overcome else 0
        did = f"takes off {guard.absorbs}" if overcome else f"DR {guard.field_dr} holds"
        account.say("Force field", f"{did}; {account.ap} AP left", left)
    screen, kind = account.strike.scenario.target.field, account.strike.scenario.weapon.type
    if screen and screen.dr_adapted is not None and account.ap and screen.adapted_to != kind:
        account.say("Field adapts", f"DR {screen.dr_adapted} against {kind} damage from now on")
    if left > 0 and account.location and (terms := guard.armor_terms(account.location)):
        armor = Stat.sum("armor", "Armor", terms)
        left -= armor.number
        account.say("Armor", f"takes off {armor.number} ({armor.formula})", max(left, 0))
    if left <= 0:
        account.say("Damage", "nothing gets through", 0)
    return left


def _wound(account: Account, rolls: Rolls, left: int, margin: int) -> None:
    strike, toughness = account.strike, account.guard.toughness
    if account.quality != "fumble" and strike.scenario.attack.sneak_dice:
        added = rolls.roll("sneak", strike.sneak) + strike.sneak.flat
        left += added
        account.say("Sneak attack", f"{added} on {strike.sneak}", left)
    if (dice := strike.more_dice(strike.extra_dice(margin))).groups:
        added = rolls.roll("extra", dice)
        left += added
        label = "Blast" if strike.blast else counted(dice.count, "more round")
        account.say(label, f"{added} on {dice}", left)
    account.damage = max(left - toughness, 0)
    if toughness:
        account.say(
            "Toughness", f"takes off {toughness}" if toughness > 0 else f"adds {-toughness}", account.damage
        )
    weapon = strike.scenario.weapon
    account.say("Damage", weapon.type + (", non-lethal" if weapon.nonlethal else ""), account.damage)
