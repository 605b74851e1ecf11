"""The order in which features and augmentations are offered: what suits the character comes first."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from tangent_builder.campaign.findings import Code
from tangent_builder.rulebook.entry_roles import Role, role_of
from tangent_builder.rulebook.schema.base import id_of, kind_of
from tangent_builder.rulebook.schema.equipment import Augmentation
from tangent_builder.rulebook.schema.perks import Feature, Perk
from tangent_builder.rules import Evaluation
from tangent_builder.rules.preview import preview
from tangent_builder.rules.stats.prerequisites import all_met

from .chains import chains
from .offers import Offer

FIRST_SHELF = "★ Recommended for you"
_MOST_RECOMMENDED = 12


class PerkShelf(NamedTuple):
    position: int
    name: str
    depth: int
    """How far down a chain it is, under the entry before it."""
    category: str


def shelve(offers: Sequence[Offer], category_of: Callable[[Offer], str]) -> dict[str, PerkShelf]:
    """By entry id. In a category, each chain is together and those that can be begun come first."""
    merits = {offer.ref: _merit(offer) for offer in offers}
    best = sorted((each for each in offers if merits[each.ref] > 0), key=lambda each: -merits[each.ref])
    shelves: dict[str, PerkShelf] = {}
    for offer in best:
        if (
            len(shelves) < _MOST_RECOMMENDED
            and not offer.held
            and _is_open(offer)
            and not _has_a_rival(offer)
            and not _goes_too_far(offer)
        ):
            shelves[offer.entry.id] = PerkShelf(len(shelves), FIRST_SHELF, 0, category_of(offer))
    categories: dict[str, dict[str, Offer]] = {}
    for offer in offers:
        if offer.entry.id not in shelves:
            categories.setdefault(category_of(offer), {})[offer.ref] = offer
    for name, members in sorted(categories.items(), key=lambda each: all(map(_is_slight, each[1].values()))):
        for offer, depth in _in_chains(members):
            shelves[offer.entry.id] = PerkShelf(len(shelves), name, depth, name)
    return shelves


def _in_chains(members: dict[str, Offer]) -> list[tuple[Offer, int]]:
    under: dict[str, list[str]] = {}
    for ref, offer in members.items():
        needs = chains(offer.evaluation.book).needs[ref]
        under.setdefault(next((each for each in reversed(needs) if each in members), ""), []).append(ref)
    starts = sorted(under.get("", []), key=lambda ref: not (members[ref].held or _is_open(members[ref])))
    # All of them come last, for those that need each other and so have no start.
    waiting, depths = [(ref, 0) for ref in reversed([*starts, *members])], dict[str, int]()
    while waiting:
        ref, depth = waiting.pop()
        if ref not in depths:
            depths[ref] = depth
            waiting += [(each, depth + 1) for each in reversed(under.get(ref, []))]
    return [(members[ref], depth) for ref, depth in depths.items()]


def _is_slight(offer: Offer) -> bool:
    return isinstance(offer.entry, Augmentation) and offer.entry.stage == "negligible"


def _is_open(offer: Offer) -> bool:
    """An augmentation counts as open to somebody who lacks only the feature that nearly all of them need."""
    entry, evaluation = offer.entry, offer.evaluation
    if not isinstance(entry, Augmentation):
        return not (offer.obstacle or offer.needs_approval)
    if offer.ref in evaluation.campaign.banned or entry.tech_level > evaluation.stat("tech_level").number:
        return False
    is_first = entry.stage == "standard" and len(entry.requires) <= 1
    return is_first or all_met(evaluation.profile.unequipped, entry.requires)


def _has_a_rival(offer: Offer) -> bool:
    """An augmentation that rules it out is fitted."""
    entry, held = offer.entry, (stack.first.entry for stack in offer.evaluation.build.stacks)
    if not (isinstance(entry, Augmentation) and entry.exclusive):
        return False
    return any(isinstance(each, Augmentation) and each.exclusive == entry.exclusive for each in held)


def _goes_too_far(offer: Offer) -> bool:
    """It would raise an ability past what may be had without the GM."""
    if not any(kind_of(effect.to) == "ability" for effect in offer.entry.effects):
        return False
    return any(each.code == Code.ABILITY_MAX for each in preview(offer.evaluation, offer.take()).new_faults)


def _merit(offer: Offer) -> float:
    entry, evaluation = offer.entry, offer.evaluation
    if isinstance(entry, Feature):
        recommenders = len(evaluation.pricer.recommenders(entry))
        return 0 if not recommenders or _is_idle(offer) else recommenders + _use(evaluation, entry)
    return 0 if _is_slight(offer) else _use(evaluation, entry)


def _is_idle(offer: Offer) -> bool:
    """It only quickens a way of moving that the character lacks."""
    entry, evaluation = offer.entry, offer.evaluation
    modes = {evaluation.book.paces[pace].mode for pace in entry.paces}
    return bool(modes and not entry.modes) and not any(evaluation.stat(f"speed.{m}").value for m in modes)


def _use(evaluation: Evaluation, entry: Perk) -> float:
    """From 0 to 2: how much it adds to what the character is good at already."""
    book, ranks = evaluation.book, evaluation.build.ranks
    most = max([1, *ranks.values()])
    uses = [0.1 * (role_of(entry) is not Role.NARRATIVE)]
    if entry.weapon:
        uses.append(2 * ranks[entry.weapon.skill] / most)
    for effect in entry.effects:
        if effect.add > 0:
            if kind_of(effect.to) in ("skill", "group"):
                use = 2 * max((ranks[skill] for skill in book.skills_in((effect.to,))), default=0) / most
            elif kind_of(effect.to) == "ability" and id_of(effect.to) in book.abilities:
                use = 1 + min(evaluation.stat(effect.to).number, 4) / 4
            else:
                use = 1
            uses.append(use / 2 if effect.when else use)
    return max(uses)
