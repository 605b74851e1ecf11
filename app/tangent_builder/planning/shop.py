"""On what terms an item could be taken, worked out without evaluating the purchase."""

from typing import NamedTuple

from tangent_builder.campaign.findings import Severity
from tangent_builder.character import edits
from tangent_builder.character.model import MAX_ENTRIES, MAX_NUMBER, TakenItem
from tangent_builder.rulebook.schema.equipment import Item
from tangent_builder.rules import Evaluation
from tangent_builder.rules.judge.limits import CAP_NAMES, caps_passed
from tangent_builder.rules.stats.attacks.armaments import if_wielded
from tangent_builder.rules.stats.attacks.attack import Attack
from tangent_builder.rules.stats.attacks.listing import main_hand_attacks
from tangent_builder.rules.stats.ownership import (
    Ownership,
    claim,
    filled_slots,
    kit_limit,
    kit_slot,
    ownership_if_taken,
    spending_limit,
)
from tangent_builder.rules.stats.prerequisites import PrerequisiteStatus, check_prerequisites

from .obstacles import obstacle
from .offers import Offer


class Terms(NamedTuple):
    title: Ownership
    severity: Severity | None = None
    """None where the item can simply be had."""
    why: str = ""


def terms(evaluation: Evaluation, item: Item) -> Terms:
    profile, payer = evaluation.profile, evaluation.payer
    if makeup := evaluation.rules.makeup:
        title = claim(payer, item, item.cr, filled_slots(payer, evaluation.ownerships) | makeup.kit_filled)
    else:
        title = ownership_if_taken(profile, evaluation.ownerships, item)
    if why_not := obstacle(profile, f"item.{item.id}", item.requires):
        return Terms(title, Severity.ILLEGAL, why_not)
    capped = [
        f"{CAP_NAMES[key]} {value}, and the campaign's limit is {most}"
        for key, value, most in caps_passed(evaluation.rules.limits, item.cr, item.tech_level)
    ]
    if capped and evaluation.campaign.strict:
        return Terms(title, Severity.ILLEGAL, ". ".join(capped))
    needs = check_prerequisites(profile, item.requires)
    doubts = capped + [f"Needs {need.text}" for need in needs if need.status is PrerequisiteStatus.ASK_GM]
    for key, level in (("tech_level", item.tech_level), ("meta_level", item.meta_level)):
        if level > (own := payer.stat(key)).number and (key, title) != ("tech_level", Ownership.GIFT):
            doubts.append(f"{own.name} {level}, yours is {own.number}")
    if title is Ownership.NONE:
        doubts.append(_why_too_dear(evaluation, item))
    return Terms(title, Severity.APPROVAL, ". ".join(doubts)) if doubts else Terms(title)


def _why_too_dear(evaluation: Evaluation, item: Item) -> str:
    if item.cr is None:
        return "No printed price"
    over = f"Over your CR {spending_limit(evaluation.payer)}"
    if item.cr > kit_limit(evaluation.payer):
        return over
    if kit_slot(evaluation.payer, item):
        return f"{over}, and the kit holds one already"
    return f"{over}, and no rank in its skill" if item.weapon or item.tool_for else over


def attack_with(evaluation: Evaluation, item: Item) -> Attack | None:
    """The character's main attack with a weapon, as it would be once taken."""
    if not item.weapon:
        return None
    profile = evaluation.profile
    if (item.effects or item.requires) and all(owned.item is not item for owned in profile.equipped):
        profile = evaluation.of(take(evaluation, item)(evaluation.character)).profile
    ways = main_hand_attacks(profile, if_wielded(profile, item)[:1])
    return next((attack for attack in ways if not attack.power), None)


def has_room(evaluation: Evaluation) -> bool:
    return len(evaluation.character.items) < MAX_ENTRIES


def take(evaluation: Evaluation, item: Item) -> edits.Edit:
    """More of the same gear or grenades adds to their number; anything else is listed by itself."""
    offer = Offer(evaluation, item, "property")
    if not item.choice and (item.kind == "gear" or (item.weapon and item.weapon.grenade)):
        for index, taken in enumerate(evaluation.character.items):
            if taken == TakenItem(id=item.id, quantity=taken.quantity, equipped=taken.equipped):
                return edits.put(("items", index, "quantity"), min(taken.quantity + 1, MAX_NUMBER))
    return offer.take(offer.suggested_picks)
