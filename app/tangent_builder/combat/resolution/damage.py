"""A blow that has landed, through Defense score, field, armor and Toughness: ruling A4."""

from dataclasses import dataclass

from tangent_builder.rulebook.rulebook import Rulebook
from tangent_builder.rulebook.schema.weapons import ConcussionSource, DamageType
from tangent_builder.rules.stats.stat import Stat

from .account import Account
from .defense import defense_score
from .guard import Guard
from .scenario import HitRider, ScenarioWeapon, Target, named


@dataclass(frozen=True)
class Blow:
    """A hit whose damage is known, before anything is taken off."""

    amount: int
    type: DamageType = "blunt"
    location: str | None = None
    """Of a called shot or a critical, which call for a save. None is an ordinary hit, to the torso."""
    penetration: int = 0
    added: int = 0
    """What sneak and burst dice rolled. It counts only if something passes the armor."""
    nonlethal: bool = False
    defended: bool = False
    """The target made a defense, so its Defense score comes off."""
    range: str = "short"
    """The band that it came from. In melee the target may parry, and at range it has cover if prone."""
    source: ConcussionSource = "explosion"
    direct: bool = False
    """It passes armor."""
    critical: bool = False
    """It makes a vehicle roll on the failures."""
    bleed: int = 0
    """What it costs each round afterwards, if it does any damage."""


def resolve_blow(book: Rulebook, blow: Blow, target: Target) -> Account:
    """Raises ScenarioError."""
    guard, location = guard_against(book, blow, target), blow.location or book.fighting.usual_location
    named(book.body_parts, location, "The location")
    account = Account(
        None, guard, guard.ap, hit=True, location=location, called=bool(blow.location), blow=blow.amount
    )
    account.quality = "critical" if blow.critical else account.quality
    account.say("Blow", blow.type, blow.amount, "blow")
    if (left := through_layers(account)) > 0:
        if blow.added:
            account.say("Sneak and burst dice", f"add {blow.added}", left + blow.added, "sneak")
        through_toughness(account, left + blow.added)
    if blow.bleed and account.damage and (bleeding := book.play.bleeding) not in target.immune.conditions:
        account.riders = [HitRider(condition=bleeding, on="damage", amount=blow.bleed)]
    return account


def guard_against(book: Rulebook, blow: Blow, target: Target) -> Guard:
    band = named({band.id: band for band in book.combat.ranges}, blow.range, "The range")
    defense = defense_score(book, target, band, melee=band.use == "melee") if blow.defended else None
    weapon = ScenarioWeapon.model_construct(
        dice=str(blow.amount),
        type=blow.type,
        kind="melee" if band.use == "melee" else "ballistic",
        penetration=blow.penetration,
        nonlethal=blow.nonlethal,
        source=blow.source,
        direct=blow.direct,
    )
    return Guard(book, weapon, target, defense)


def through_layers(account: Account) -> int:
    """What is left of the blow once it has passed the armor."""
    guard, left = account.guard, account.blow
    for term in guard.ahead:
        left -= term.amount
        account.say(term.label, f"takes off {term.amount}", max(left, 0), term.key)
    overcome = left > guard.field_dr
    account.ap = guard.ap_after(overcome=overcome)
    if guard.field_dr or account.ap != guard.ap:
        left = left - guard.absorbs if overcome else 0
        did = f"takes off {guard.absorbs}" if overcome else f"DR {guard.field_dr} holds"
        account.say("Force field", f"{did}; {account.ap} AP left", left, "field")
    field, kind = guard.target.field, guard.weapon.type
    if field and field.dr_adapted is not None and account.ap and field.adapted_to != kind:
        account.adapts_to = kind
        account.say("Field adapts", f"DR {field.dr_adapted} against {kind} damage from now on")
    if left > 0 and account.location and (terms := guard.armor_terms(account.location)):
        armor = Stat.sum("armor", "Armor", terms)
        left -= armor.number
        account.say("Armor", f"takes off {armor.number} ({armor.formula})", max(left, 0), "armor")
        for layer in guard.spent_layers():
            account.spent.append(layer.spent_as)
            account.say(layer.name, "is used up")
    if left > 0 and guard.immune:
        account.say("Immune", "it does no harm", left := 0, "immune")
    if left <= 0:
        account.say("Damage", "nothing gets through", 0, "damage")
    return left


def through_toughness(account: Account, left: int) -> None:
    toughness, weapon = account.guard.toughness, account.guard.weapon
    account.damage = max(left - toughness, 0)
    if toughness:
        did = f"takes off {toughness}" if toughness > 0 else f"adds {-toughness}"
        account.say("Toughness", did, account.damage, "toughness")
    account.say(
        "Damage", weapon.type + (", non-lethal" if weapon.nonlethal else ""), account.damage, "damage"
    )
