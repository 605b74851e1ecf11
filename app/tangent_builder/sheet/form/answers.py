"""What the form's results say, by the Python rules: the page as it opens, and the script's yardstick."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from fractions import Fraction

from tangent_builder.combat.odds.exact import odds_of
from tangent_builder.combat.resolution.account import Account
from tangent_builder.combat.resolution.aftermath import aftermath
from tangent_builder.combat.resolution.attack import resolve
from tangent_builder.combat.resolution.damage import resolve_blow
from tangent_builder.combat.resolution.scenario import HitRider
from tangent_builder.combat.resolution.strike import Quality, Strike
from tangent_builder.dice.d20 import advantage
from tangent_builder.dice.dice import Dice
from tangent_builder.dice.rolls import Rolled, Rolls
from tangent_builder.sheet.words import whole_percent
from tangent_builder.text import signed

from .boxes import FormInput, dice_boxes, plain_labels
from .model import Given, Model

Answers = dict[str, str]
HITS: dict[Quality, str] = {"ordinary": "Hit", "critical": "Critical hit", "fumble": "Fumbled hit"}
_KEPT = {0: "", 1: ", better of 2", -1: ", worse of 2"}


class KeptRolls(Rolls):
    """Of two rolls, the form asks only for the one that is kept."""

    def kept(self, name: str, dice: Dice, advantage: int) -> tuple[int, str]:
        return super().kept(name, dice, 0)


def starts(boxes: Iterable[FormInput]) -> Given:
    return {box.key: box.blank if box.start is None else box.start for box in boxes}


def example_dice(model: Model, given: Given) -> dict[str, int]:
    """A good strike against a poor defense, and whatever rolls follow from it."""
    die = model.book.combat.die
    rolls = KeptRolls({"casting": die - 1, "strike": die - die // 4, "defense": die // 3 or 1}, seed=0)
    resolve(model.book, model.attack_scenario(given), rolls)
    return {made.name: made.total for made in rolls.made}


def summary(strike: Strike) -> str:
    weapon = strike.scenario.weapon
    roll = strike.own_dice.plus(sum(term.amount for term in strike.precision("ordinary")))
    return f"{roll} {weapon.type}" + (f", penetration {weapon.penetration}" if weapon.penetration else "")


def attack_answers(model: Model, given: Given, dice: Mapping[str, int]) -> Answers:
    rolls = KeptRolls(dice)
    scenario = model.attack_scenario(given)
    account, strike = resolve(model.book, scenario, rolls), Strike(model.book, scenario)
    totals = account.totals()
    made = {roll.name: roll for roll in rolls.made}
    # The chance is a ratio of small whole numbers, and must round as that ratio does.
    chance = Fraction(odds_of(strike, account.guard).hit).limit_denominator(model.book.combat.die**5)
    out = {"summary": summary(strike), "chance": f"{whole_percent(chance)}%"}
    advantages = {"strike": strike.advantage, "weapon": strike.dice_advantage if account.hit else 0}
    casting, save = scenario.attacker.casting, strike.save
    advantages["casting"] = advantage(casting.roll if casting else None)
    for name in dice_boxes(model):
        out[f"{name}_needs"] = (
            f"{made[name].dice}{_KEPT[advantages.get(name, 0)]}" if name in made else "not needed"
        )

    if casting:
        taken = f"takes {model.book.play.taken_die}, {signed(casting.bonus)}"
        how = _die(strike, made["casting"].total, casting.bonus) if "casting" in made else taken
        out |= _step("casting", f"{how}, against CR {casting.cr}", totals["casting"])
        if account.miscast_by:
            return out | {"answer": f"Miscast by {account.miscast_by}"}
    if save:
        out |= _step("strike", f"no roll: the CR of a {save.name} save", save.cr)
        out |= _step("against", _die(strike, made["defense"].total, save.bonus or 0), totals["defense"])
        return out | (_wound(model, account, strike, made) if account.hit else {"answer": "Saved: no damage"})
    out |= _step("strike", _die(strike, made["strike"].total, strike.bonus.number), totals["strike"])
    against = totals["defense"]
    how = _die(strike, made["defense"].total, strike.defense.number) if strike.defense else "unopposed"
    out |= _step("against", how, against)
    if account.location is None:
        short = against - totals["strike"]
        missed = f"Miss by {short}" if short else "Miss: the defender wins ties"
        wild = f"Miss, and a Wild Shot of {account.wild} damage"
        return out | {"answer": missed if account.wild is None else wild}

    return out | _wound(model, account, strike, made)


def _wound(model: Model, account: Account, strike: Strike, made: Mapping[str, Rolled]) -> Answers:
    how = f"{made['weapon'].total if 'weapon' in made else 0} rolled"
    how += f" x {model.book.fighting.critical_factor}" if account.quality == "critical" else ""
    how += f", {signed(sum(term.amount for term in strike.precision(account.quality)))}"
    how += f", {signed(account.rush)} charging" if strike.scenario.attack.charge else ""
    how += ", halved" if account.quality == "halved" else ""
    names = dict(
        zip(strike.locations, plain_labels(each.name for each in strike.locations.values()), strict=True)
    )
    if strike.save:
        result = "Saved" if account.saved else "Save failed"
    else:
        result = f"{HITS[account.quality]}, {names[account.location or '']}"
    brings = rider_words(model, account.riders)
    return _layers(account, how) | {"answer": f"{result}: {account.damage} damage{brings}"}


def rider_words(model: Model, riders: Iterable[HitRider]) -> str:
    """What follows the damage in the answer."""
    return "".join(
        f", {plain_labels([model.book.conditions[each.condition].name])[0].lower()}"
        + (f" {each.amount}" if each.amount else "")
        for each in riders
    )


def blow_answers(model: Model, given: Given) -> Answers:
    account = resolve_blow(model.book, *model.blow(given))
    before = replace(
        model.wounds,
        health=given["health"],
        vitality=given.get("vitality", 0),
        temporary=given.get("temporary", 0),
    )
    after = aftermath(account, Rolls(seed=0), before, resisted=given["resisted"]).wounds or before
    pools = {
        "health": after.health,
        "vitality": after.vitality,
        "temporary": after.temporary,
        "ap": account.ap,
    }
    return {
        "answer": f"{account.damage} damage. {after.life(model.book).value}",
        **_layers(account, "as it lands"),
        **{f"{pool}_after": str(left) for pool, left in pools.items() if pool in given},
    }


def _step(name: str, how: str, left: int) -> Answers:
    return {f"{name}_how": how, f"{name}_left": str(left)}


def _die(strike: Strike, face: int, bonus: int) -> str:
    counts = strike.book.combat.d20.values[face - 1]
    return f"{f'{face} rolled' if counts == face else f'{counts} for a natural {face}'}, {signed(bonus)}"


def _layers(account: Account, how: str) -> Answers:
    guard, totals, left = account.guard, account.totals(), account.blow
    out = _step("blow", how, left)
    if "score" in totals:
        out |= _step("score", f"takes off {guard.defense}", left := totals["score"])
    if "field" in totals:
        left = totals["field"]
        out |= _step(
            "field", f"{f'takes off {guard.absorbs}' if left else 'holds'}; {account.ap} AP left", left
        )
    if left > 0 and account.location:
        out |= _step("plate", f"takes off {guard.armor(account.location)}", left := totals.get("armor", left))
    if "immune" in totals:
        out |= _step("tough", "immune", 0)
    for name in ("sneak", "extra"):
        if name in totals:
            out |= _step(name, f"adds {totals[name] - left}", left := totals[name])
    if "toughness" in totals:
        how = f"takes off {guard.toughness}" if guard.toughness > 0 else f"adds {-guard.toughness}"
        out |= _step("tough", how, account.damage)
    return out
