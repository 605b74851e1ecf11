"""What a blow does beyond its number: saves, limbs, pools and bystanders."""

from collections.abc import Iterator
from typing import NamedTuple

from tangent_builder.dice.rolls import Rolls
from tangent_builder.text import counted

from .account import Account, AccountLine
from .wounds import Harm, Life, Limb, Wounds


class Aftermath(NamedTuple):
    lines: tuple[AccountLine, ...]
    wounds: Wounds | None
    effect: str = ""
    """What a failed location save brings."""
    rounds: int = 0
    """How long that lasts. 0 where it is instant, or lasts until it is treated."""


def aftermath(
    account: Account, rolls: Rolls, wounds: Wounds | None = None, *, resisted: bool = False
) -> Aftermath:
    """`resisted` is for concussive damage that the target tried to reduce (P3)."""
    lines, effect, rounds = list(_bystanders(account)), "", 0
    if not account.damage:
        return Aftermath(tuple(lines), wounds)
    strike, weapon, dispersed = account.strike, account.strike.scenario.weapon, account.guard.concussion
    location = None if dispersed else account.location
    if wounds:
        harm: Harm = "nonlethal" if weapon.nonlethal else "shared" if dispersed and resisted else "lethal"
        before, wounds = wounds, wounds.after(account.damage, harm, location)
        lines += _pools(account, before, wounds)
        if location:
            lines += _limb(account, rolls, location, before, wounds)
    if location and (strike.called or account.quality == "critical"):
        line, effect, rounds = _location_save(account, rolls, location)
        lines.append(line)
    if account.quality == "critical" and weapon.on_critical:
        lines.append(AccountLine("On a critical", weapon.on_critical.capitalize()))
    if account.guard.rule.effect:
        lines.append(
            AccountLine(f"{weapon.type.capitalize()} damage", f"{account.guard.rule.effect} The GM decides.")
        )
    return Aftermath(tuple(lines), wounds, effect, rounds)


def _bystanders(account: Account) -> Iterator[AccountLine]:
    strike, book = account.strike, account.strike.book
    if account.hit and strike.scenario.attack.ram:
        yield AccountLine("Ram", f"The attacker takes {account.rush} too, as a crash.", account.rush)
    near = book.fighting.proximity
    if account.hit and strike.size.scale >= book.sizes[near.from_size].scale:
        damage, feet = int(max(account.blow, 0) * near.damage), int(strike.size.scale * near.radius)
        yield AccountLine(
            "Proximity", f"Anything small within {feet} ft takes {damage}, before its own armor.", damage
        )


def _pools(account: Account, before: Wounds, after: Wounds) -> Iterator[AccountLine]:
    if after.vitality != before.vitality:
        yield AccountLine("Vitality", f"falls from {before.vitality}", after.vitality)
    if after.health != before.health:
        yield AccountLine(
            "Structure" if after.structure else "Health", f"falls from {before.health}", max(after.health, 0)
        )
    if (life := after.life(account.strike.book)) is not Life.UP:
        past = f"{-after.health} past 0, with {after.vitality} Vitality left"
        yield AccountLine(life.value, "no Structure is left" if after.structure else past)


def _save(account: Account, rolls: Rolls, name: str, check: str) -> int | None:
    """None if the scenario does not give the target's total in that check."""
    strike = account.strike
    if (bonus := strike.scenario.target.saves.get(check)) is None:
        return None
    return strike.counts(rolls.die(name, strike.book.combat.die)[0]) + bonus


def _limb(
    account: Account, rolls: Rolls, location: str, before: Wounds, after: Wounds
) -> Iterator[AccountLine]:
    book = account.strike.book
    part, state = book.body_parts[location], after.limb(book, location)
    injury, label = book.fighting.injuries[part.region], f"{part.name} {state.lower()}"
    if state is Limb.DESTROYED and before.limb(book, location) is not state:
        yield AccountLine(label, f"{after.parts[location]} damage to it in all: {injury.destroyed}")
    elif state is Limb.DISABLED and after.health != before.health:
        text, cr = (
            f"{after.parts[location]} damage to it in all: {injury.disabled}",
            book.fighting.limbs.check_cr,
        )
        if location not in after.synthetic:
            total, cr = _save(account, rolls, "limb", "stamina"), cr + account.damage
            if total is None:
                text += f". A Stamina check of CR {cr} keeps it in use"
            else:
                text += (
                    f". Stamina {total} against CR {cr}: it {'stays in use' if total >= cr else 'gives out'}"
                )
        yield AccountLine(label, text)


def _location_save(account: Account, rolls: Rolls, location: str) -> tuple[AccountLine, str, int]:
    """The CR is the damage done, and the effect lasts a round for each point that the save falls short."""
    book, cr = account.strike.book, account.damage
    injury, severe = book.fighting.injuries[book.body_parts[location].region], book.fighting.severe_margin
    label = f"{book.checks[injury.save].name} save"
    total = _save(account, rolls, "save", injury.save)
    if total is None:
        lasting = " for a round per point short" if injury.lasts else ""
        return (
            AccountLine(label, f"CR {cr}, or: {injury.effect}{lasting}. Short by {severe}: {injury.severe}"),
            "",
            0,
        )
    if total >= cr:
        return AccountLine(label, f"makes CR {cr}", total), "", 0
    effect = injury.severe if cr - total >= severe else injury.effect
    rounds = cr - total if injury.lasts else 0
    lasting = f" for {counted(rounds, 'round')}" if rounds else ""
    return AccountLine(label, f"fails CR {cr} by {cr - total}: {effect}{lasting}", total), effect, rounds
