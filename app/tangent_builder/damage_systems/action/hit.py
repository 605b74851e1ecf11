"""One attack: its account from the dice, and its exact odds."""

from collections import defaultdict

from tangent_builder.combat.resolution.account import AccountLine
from tangent_builder.damage_systems.interface import Chances, Result
from tangent_builder.dice.dice import Dice
from tangent_builder.dice.distribution import Distribution
from tangent_builder.dice.rolls import Rolls
from tangent_builder.text import counted

from .infection import BEDRIDDEN, outlook
from .reading import SETBACK, Contact, Reading
from .scenario import ActionScenario

_LANDED = Contact(hit=True)


def hit(scenario: ActionScenario, rolls: Rolls) -> Result[ActionScenario]:
    reading = Reading(scenario)
    lines = list(reading.lines)
    contact = _attack_roll(reading, rolls, lines)
    if not contact.hit:
        return Result(lines, 0, scenario)
    if reading.immunity:
        return Result([*lines, AccountLine("Immune", reading.immunity, 0)], 0, scenario)
    hits = _damage_roll(reading, rolls, lines)
    if hits < contact.least_hits:
        hits = contact.least_hits
        text = f"the roll beats Dodge and Toughness, which is at least {counted(hits, 'Hit')}"
        lines.append(AccountLine("Neurotoxin", text, hits))
    before, after = scenario.target, reading.after(hits)
    if after.infection_hits > before.infection_hits:
        lines.append(AccountLine("Infected", "it does not heal normally until it is cured"))
    if after.is_bedridden and not before.is_bedridden:
        lines.append(AccountLine(BEDRIDDEN, "it has taken all the Hits that its role allows"))
    if why := reading.setback(contact, after):
        lines.append(AccountLine(SETBACK, why))
    return Result(lines, hits, scenario.with_target(after))


def hit_odds(scenario: ActionScenario) -> Chances:
    reading, contacts = Reading(scenario), defaultdict[Contact, float](float)
    if scenario.attack.roll is None:
        contacts[_LANDED] = 1.0
    else:
        for roll, chance in Distribution.of(Dice.parse(scenario.attack.roll)).items():
            contacts[reading.contact(roll)] += chance
    unsoaked = Distribution.of(Dice.parse(scenario.attack.damage)).mapped(reading.hits)
    taken, events, infections = [], defaultdict[str, float](float), defaultdict[int, float](float)
    for contact, share in contacts.items():
        for rolled, chance in unsoaked.items() if contact.hit else [(0, 1.0)]:
            hits, weight = max(rolled, contact.least_hits), share * chance
            after = reading.after(hits)
            taken.append((Distribution.certain(hits), weight))
            if reading.setback(contact, after):
                events[SETBACK] += weight
            if after.is_infected:
                events["Infected"] += weight
                infections[after.infection_hits] += weight
            if after.is_bedridden:
                events[BEDRIDDEN] += weight
    lands = min(sum((share for contact, share in contacts.items() if contact.hit), 0.0), 1.0)
    return Chances(lands, Distribution.mixed(taken), {**events, **outlook(scenario, infections)})


def _attack_roll(reading: Reading, rolls: Rolls, lines: list[AccountLine]) -> Contact:
    if (text := reading.scenario.attack.roll) is None:
        untested = ", and Neurotoxin's minimum is not tested" if "neurotoxin" in reading.types else ""
        lines.append(AccountLine("Hit", f"no attack roll is given, so it lands{untested}"))
        return _LANDED
    dice, dodge = Dice.parse(text), reading.dodge
    roll = rolls.roll("attack", dice) + dice.flat
    contact = reading.contact(roll)
    lines.append(AccountLine("Attack roll", f"on {dice}" if dice.groups else "as given", roll))
    lines.append(AccountLine("Hit" if contact.hit else "Miss", f"against {dodge.amount} ({dodge.label})"))
    if contact.least_hits:
        outcome = reading.outcome(roll)
        lines.append(AccountLine("Outcome", f"{roll} less {roll - outcome}", outcome))
    return contact


def _damage_roll(reading: Reading, rolls: Rolls, lines: list[AccountLine]) -> int:
    dice = Dice.parse(reading.scenario.attack.damage)
    left = damage = rolls.roll("damage", dice) + dice.flat
    lines.append(AccountLine("Damage", f"on {dice}" if dice.groups else "as given", max(damage, 0)))
    for term in reading.changes if damage > 0 else ():
        left += term.amount
        did = "adds" if term.amount > 0 else "takes off"
        lines.append(AccountLine(term.label, f"{did} {abs(term.amount)}", max(left, 0)))
    hits = reading.hits(damage)
    each = counted(reading.scenario.stand_ins.damage_per_hit, "point")
    lines.append(AccountLine("Hits", f"at {each} of damage to the Hit", hits))
    return hits
