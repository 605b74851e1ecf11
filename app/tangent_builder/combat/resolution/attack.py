"""What happened? One attack, step by step, from the dice."""

from tangent_builder.dice.rolls import Rolls
from tangent_builder.rulebook.rulebook import Rulebook
from tangent_builder.rules.stats.stat import Stat, Term
from tangent_builder.text import counted

from .account import Account
from .damage import through_layers, through_toughness
from .guard import Guard
from .scenario import Scenario
from .strike import Strike


def resolve(book: Rulebook, scenario: Scenario, rolls: Rolls) -> Account:
    """Raises ScenarioError or RollError. What the damage then does is in `aftermath`."""
    strike = Strike(book, scenario)
    return resolve_strike(strike, strike.guard(), rolls)


def resolve_strike(strike: Strike, guard: Guard, rolls: Rolls) -> Account:
    account = Account(strike, guard, guard.ap)
    _timing(account, strike)
    margin = _contest(account, strike, rolls)
    if account.hit:
        _locate(account, strike, rolls)
        _roll_damage(account, strike, rolls)
        if (left := through_layers(account)) > 0:
            through_toughness(account, _with_extra_dice(account, strike, rolls, left, margin))
    elif account.quality == "fumble":
        account.wild = max(rolls.roll("weapon", strike.own_dice) + strike.dice.flat, 0)
        text = f"Something within short range, picked at random, takes {account.wild}. It may be the target."
        account.say("Wild Shot", text)
    return account


def _timing(account: Account, strike: Strike) -> None:
    """The attack is worked out all the same, since a feature or the GM may allow it."""
    attacker, attack, target = strike.scenario.attacker, strike.scenario.attack, strike.scenario.target
    allowed = strike.book.tier(attacker.rank).actions if attacker.actions is None else attacker.actions
    if attacker.rank <= 0:
        account.say("Untrained", "the attack takes the full round")
    if attack.action > allowed and not attack.opening:
        text = f"this is action {attack.action}, and rank {attacker.rank} gives {counted(allowed, 'action')}"
        account.say("Too many actions", text)
    if target.defense is not None and target.defenses is not None and target.defended >= target.defenses:
        account.say("No defense left", f"the target has {counted(target.defenses, 'defense')} in a round")


def _die(account: Account, rolls: Rolls, name: str, bonus: Stat, advantage: int) -> tuple[int, int]:
    throw = account.guard.book.combat.d20.throw(rolls, name, advantage)
    total = Stat.sum(name, name, [Term(throw.label, throw.value), *bonus.terms])
    account.say(name.capitalize(), total.formula, total.number, name)
    return throw.face, total.number


def _contest(account: Account, strike: Strike, rolls: Rolls) -> int:
    face, total = _die(account, rolls, "strike", strike.bonus, strike.advantage)
    if strike.defense:
        _, against = _die(account, rolls, "defense", strike.defense, strike.defense_advantage)
    else:
        against = strike.cr.number
        account.say("Unopposed", strike.cr.formula, against, "defense")
    margin = total - against
    account.quality, account.hit = strike.quality(face), margin >= strike.least_margin
    if account.hit:
        kind = {"ordinary": "Hit", "critical": "Critical hit", "fumble": "Fumbled hit"}[account.quality]
        account.say(kind, f"by {margin}" if margin else "exactly")
    else:
        account.say("Miss", f"by {-margin}" if margin else "the defender wins ties")
    return margin


def _locate(account: Account, strike: Strike, rolls: Rolls) -> None:
    account.location, how = strike.fixed_location(account.quality), "called" if strike.called else "uncalled"
    if account.location is None:
        face, _ = rolls.die("location", strike.location_die)
        account.location, how = strike.location_at(face), f"{face} on a d{strike.location_die}"
    account.called = bool(strike.called) or account.quality == "critical"
    account.say("Location", f"{strike.locations[account.location].name} ({how})")


def _roll_damage(account: Account, strike: Strike, rolls: Rolls) -> None:
    rolled, shown = rolls.kept("weapon", strike.own_dice, strike.dice_advantage)
    source = f"on {strike.own_dice}{shown.removeprefix(str(rolled))}"
    terms = [Term(source, rolled)]
    if account.quality == "critical":
        terms.append(Term("critical", rolled * (strike.book.fighting.critical_factor - 1)))
    speed = Term(f"on {strike.rush_dice} for speed", rolls.roll("speed", strike.rush_dice))
    terms += [*strike.precision(account.quality), speed]
    impact = Term("impact", strike.impact(sum(term.amount for term in terms)))
    blow = Stat.sum("damage", "Damage", [*terms, impact])
    account.blow, account.rush = blow.number, speed.amount + impact.amount
    account.say("Blow", blow.formula, blow.number, "blow")


def _with_extra_dice(account: Account, strike: Strike, rolls: Rolls, left: int, margin: int) -> int:
    if account.quality != "fumble" and strike.scenario.attack.sneak_dice:
        added = rolls.roll("sneak", strike.sneak) + strike.sneak.flat
        left += added
        account.say("Sneak attack", f"{added} on {strike.sneak}", left, "sneak")
    if (dice := strike.more_dice(strike.extra_dice(margin))).groups:
        added = rolls.roll("extra", dice)
        left += added
        label = "Blast" if strike.blast else counted(dice.count, "more round")
        account.say(label, f"{added} on {dice}", left, "extra")
    return left
