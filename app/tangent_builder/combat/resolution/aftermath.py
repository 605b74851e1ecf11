"""What a blow does beyond its number: saves, limbs, pools and bystanders."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from tangent_builder.dice.rolls import Rolls
from tangent_builder.text import counted

from .account import Account, AccountLine
from .failures import Breakdown, breakdowns
from .wounds import Harm, Life, Limb, Wounds

SaveFailure = Literal["failed", "severe"]


class Aftermath(NamedTuple):
    lines: tuple[AccountLine, ...]
    wounds: Wounds | None
    failure: SaveFailure | None = None
    """How the location save was failed, if it was."""
    rounds: int = 0
    """How long that lasts. 0 where it is instant, or lasts until it is treated."""
    gives_out: bool = False
    """The part is disabled, and no check kept it in use."""
    breakdowns: tuple[Breakdown, ...] = ()


def aftermath(
    account: Account, rolls: Rolls, wounds: Wounds | None = None, *, resisted: bool = False
) -> Aftermath:
    """`resisted` is for concussive damage that the target tried to reduce (P3)."""
    lines, failure, rounds, gives_out = [*_bystanders(account), *_riders(account)], None, 0, False
    if not account.damage:
        return Aftermath(tuple(lines), wounds)
    weapon, dispersed = account.guard.weapon, account.guard.concussion
    is_vehicle, before = account.guard.target.vehicle, wounds
    location = None if dispersed or is_vehicle else account.location
    if wounds:
        harm: Harm = "nonlethal" if weapon.nonlethal else "shared" if dispersed and resisted else "lethal"
        damage = account.damage
        if account.saved and account.strike and account.strike.save and account.strike.save.survives:
            damage = min(damage, max(wounds.to_fell(nonlethal=weapon.nonlethal) - 1, 0))
        before, wounds = wounds, wounds.after(damage, harm, location)
        lines += _pools(account, before, wounds)
        if location and (limb := _limb(account, rolls, location, before, wounds)):
            line, gives_out = limb
            lines.append(line)
    if location and account.called:
        line, failure, rounds = _location_save(account, rolls, location)
        lines.append(line)
    critical = account.quality == "critical"
    broken = (
        breakdowns(account.guard.book, rolls, account.damage, before, wounds, critical=critical)
        if is_vehicle
        else []
    )
    lines += [each.line for each in broken]
    if critical and weapon.on_critical:
        lines.append(AccountLine("On a critical", weapon.on_critical.capitalize()))
    if account.guard.rule.effect and not is_vehicle:
        lines.append(
            AccountLine(f"{weapon.type.capitalize()} damage", f"{account.guard.rule.effect} The GM decides.")
        )
    return Aftermath(tuple(lines), wounds, failure, rounds, gives_out, tuple(broken))


def _bystanders(account: Account) -> Iterator[AccountLine]:
    if not (strike := account.strike):
        return
    book = strike.book
    if account.hit and strike.scenario.attack.ram:
        yield AccountLine("Ram", f"The attacker takes {account.rush} too, as a crash.", account.rush)
    near = book.fighting.proximity
    if account.hit and strike.size.scale >= book.sizes[near.from_size].scale:
        damage, feet = int(max(account.blow, 0) * near.damage), int(strike.size.scale * near.radius)
        yield AccountLine(
            "Proximity", f"Anything small within {feet} ft takes {damage}, before its own armor.", damage
        )


def _riders(account: Account) -> Iterator[AccountLine]:
    for rider in account.riders:
        entry = account.guard.book.conditions[rider.condition]
        text = f"Loses {rider.amount} a round until treated." if rider.amount else entry.summary
        yield AccountLine(
            entry.name + (f" for {counted(rider.rounds, 'round')}" if rider.rounds else ""), text
        )


def _pools(account: Account, before: Wounds, after: Wounds) -> Iterator[AccountLine]:
    if after.temporary != before.temporary:
        yield AccountLine("Temporary points", f"fall from {before.temporary}", after.temporary)
    if after.vitality != before.vitality:
        yield AccountLine("Vitality", f"falls from {before.vitality}", after.vitality)
    if after.health != before.health:
        yield AccountLine(
            "Structure" if after.structure else "Health", f"falls from {before.health}", max(after.health, 0)
        )
    if (life := after.life(account.guard.book)) is not Life.UP:
        past = f"{-after.health} past 0, with {after.vitality} Vitality left"
        why = {Life.DESTROYED: "no Structure is left", Life.DOWN: "the GM says whether it lives"}
        yield AccountLine(life.value, why.get(life, past))


def _save(account: Account, rolls: Rolls, name: str, check: str) -> int | None:
    """None if the scenario does not give the target's total in that check."""
    if (bonus := account.guard.target.saves.get(check)) is None:
        return None
    return account.guard.book.combat.d20.throw(rolls, name).value + bonus


def _limb(
    account: Account, rolls: Rolls, location: str, before: Wounds, after: Wounds
) -> tuple[AccountLine, bool] | None:
    """What the hit has done to the part, and whether a disabled one gives out."""
    book = account.guard.book
    part, state = book.body_parts[location], after.limb(book, location)
    injury, label = book.fighting.injuries[part.region], f"{part.name} {state.lower()}"
    if state is Limb.DESTROYED and before.limb(book, location) is not state:
        return AccountLine(label, f"{after.parts[location]} damage to it in all: {injury.destroyed}"), False
    if state is not Limb.DISABLED or after.health == before.health:
        return None
    text, cr = (
        f"{after.parts[location]} damage to it in all: {injury.disabled}",
        book.fighting.limbs.check_cr + account.damage,
    )
    if location in after.synthetic:
        return AccountLine(label, text), True
    check = book.checks[book.fighting.limbs.check]
    if (total := _save(account, rolls, "limb", check.id)) is None:
        return AccountLine(label, f"{text}. A {check.name} check of CR {cr} keeps it in use"), True
    outcome = "stays in use" if total >= cr else "gives out"
    return AccountLine(label, f"{text}. {check.name} {total} against CR {cr}: it {outcome}"), total < cr


def _location_save(
    account: Account, rolls: Rolls, location: str
) -> tuple[AccountLine, SaveFailure | None, int]:
    """The CR is the damage done, and the effect lasts a round for each point that the save falls short."""
    book, cr = account.guard.book, account.damage
    injury, severe = book.fighting.injuries[book.body_parts[location].region], book.fighting.severe_margin
    label = f"{book.checks[injury.save].name} save"
    total = _save(account, rolls, "save", injury.save)
    if total is None:
        lasting = " for a round per point short" if injury.lasts else ""
        return (
            AccountLine(label, f"CR {cr}, or: {injury.effect}{lasting}. Short by {severe}: {injury.severe}"),
            None,
            0,
        )
    if total >= cr:
        return AccountLine(label, f"makes CR {cr}", total), None, 0
    failure: SaveFailure = "severe" if cr - total >= severe else "failed"
    effect = injury.severe if failure == "severe" else injury.effect
    rounds = cr - total if injury.lasts else 0
    lasting = f" for {counted(rounds, 'round')}" if rounds else ""
    return AccountLine(label, f"fails CR {cr} by {cr - total}: {effect}{lasting}", total), failure, rounds
