"""What happened? One attack, step by step, from the dice."""

from tangent_builder.dice.d20 import advantage
from tangent_builder.dice.dice import Dice
from tangent_builder.dice.rolls import Rolls
from tangent_builder.rulebook.rulebook import Rulebook
from tangent_builder.rules.stats.stat import Stat, Term
from tangent_builder.text import counted, signed

from .account import Account
from .damage import through_layers, through_toughness
from .guard import Guard
from .power import Resistance, needs_no_die
from .scenario import Scenario
from .strike import Strike


def resolve(book: Rulebook, scenario: Scenario, rolls: Rolls) -> Account:
    """Raises ScenarioError or RollError. What the damage then does is in `aftermath`."""
    strike = Strike(book, scenario)
    return resolve_strike(strike, strike.guard(), rolls)


def resolve_strike(strike: Strike, guard: Guard, rolls: Rolls) -> Account:
    account = Account(strike, guard, guard.ap)
    _timing(account, strike)
    if not _cast(account, strike, rolls):
        return account
    margin = _resist(account, strike.save, rolls) if strike.save else _contest(account, strike, rolls)
    if account.hit:
        _locate(account, strike, rolls)
        _roll_damage(account, strike, rolls)
        if (left := through_layers(account)) > 0:
            through_toughness(account, _with_extra_dice(account, strike, rolls, left, margin))
        account.riders = strike.riders(account.quality, damaged=account.damage > 0, saved=account.saved)
    elif account.quality == "fumble" and margin < strike.least_margin:
        account.wild = max(rolls.roll("weapon", strike.own_dice) + strike.dice.flat, 0)
        text = f"Something within short range, picked at random, takes {account.wild}. It may be the target."
        account.say("Wild Shot", text)
    return account


def resolve_own_side(book: Rulebook, scenario: Scenario, rolls: Rolls) -> Account:
    """The attacker's dice alone, for a target whose numbers only the GM knows. Nothing comes off the blow."""
    strike = Strike(book, scenario)
    guard = strike.guard()
    account = Account(strike, guard, guard.ap)
    _timing(account, strike)
    if not _cast(account, strike, rolls):
        return account
    if not strike.save:
        face, _ = _die(account, rolls, "strike", strike.bonus, strike.advantage)
        account.quality = strike.quality(face)
    if account.quality == "fumble":
        account.say("Fumble", "if it misses, it is a Wild Shot")
    if account.quality == "critical" or strike.called:
        _locate(account, strike, rolls)
    _roll_damage(account, strike, rolls)
    if account.quality != "fumble" and strike.sneak != Dice():
        added = rolls.roll("sneak", strike.sneak) + strike.sneak.flat
        account.say("Sneak attack", f"on {strike.sneak}, added if the blow passes the armor", added, "sneak")
    if strike.grows_with_margin:
        account.say("More dice", "they depend on how far the strike wins, so they need the target's numbers")
    return account


def _cast(account: Account, strike: Strike, rolls: Rolls) -> bool:
    if not (casting := strike.scenario.attacker.casting):
        return True
    if needs_no_die(strike.book, casting):
        taken = strike.book.play.taken_die
        account.say(
            "Casting",
            f"takes {taken}, {signed(casting.bonus)}, against CR {casting.cr}",
            taken + casting.bonus,
            "casting",
        )
        return True
    bonus = Stat.sum("casting", "Casting", [Term("check", casting.bonus)])
    _, total = _die(account, rolls, "casting", bonus, advantage(casting.roll))
    account.miscast_by = max(casting.cr - total, 0)
    if account.miscast_by:
        account.say("Miscast", f"{account.miscast_by} short of CR {casting.cr}")
    return not account.miscast_by


def _resist(account: Account, save: Resistance, rolls: Rolls) -> int:
    """The save is rolled with the die named "defense". It gives no margin."""
    if save.bonus is None:
        account.say(f"{save.name} save", "fails, since it rests on a Non-Ability")
    else:
        rolls.call("defense", f"{save.name} save")
        throw = account.guard.book.combat.d20.throw(rolls, "defense", save.advantage)
        total = Stat.sum("save", "Save", [Term(throw.label, throw.value), Term(save.name, save.bonus)])
        account.say(f"{save.name} save", total.formula, total.number, "defense")
        account.saved = total.number >= save.cr
    share = save.made if account.saved else save.failed
    account.hit, account.quality = share != "none", "halved" if share == "half" else "ordinary"
    lands = {"all": "all of it lands", "half": "half of it lands", "none": "nothing lands"}[share]
    account.say("Saved" if account.saved else "Failed", f"against CR {save.cr}: {lands}")
    return 0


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
    if account.hit and (percent := strike.scenario.target.miss_chance):
        face, _ = rolls.die("miss chance", 100)
        account.hit = face > percent
        account.say(
            "Miss chance",
            f"{face} on a d100, against {percent}%: {'it holds' if account.hit else 'it misses'}",
        )
    return margin


def _locate(account: Account, strike: Strike, rolls: Rolls) -> None:
    if strike.scenario.target.vehicle:
        account.location = strike.book.fighting.usual_location
        return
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
    if account.quality == "halved":
        blow = blow.plus("Damage", Term("halved", blow.number // 2 - blow.number))
    account.blow, account.rush = blow.number, speed.amount + impact.amount
    account.say("Blow", blow.formula, blow.number, "blow")


def _with_extra_dice(account: Account, strike: Strike, rolls: Rolls, left: int, margin: int) -> int:
    if account.quality != "fumble" and strike.sneak != Dice():
        added = rolls.roll("sneak", strike.sneak) + strike.sneak.flat
        left += added
        account.say("Sneak attack", f"{added} on {strike.sneak}", left, "sneak")
    if (dice := strike.more_dice(strike.extra_dice(margin))).groups:
        added = rolls.roll("extra", dice)
        left += added
        label = "Blast" if strike.blast else counted(dice.count, "more round")
        account.say(label, f"{added} on {dice}", left, "extra")
    return left
