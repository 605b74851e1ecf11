"""Finishing a build: spends what is left to suit what is chosen, and takes nothing back."""

from random import Random

from tangent_builder.campaign.campaign import Campaign
from tangent_builder.character.model import Character
from tangent_builder.planning.kit import starting_kit
from tangent_builder.rules import Evaluation, evaluate

from . import backgrounds, needs, scores, skills
from .advance import advance
from .companions import make_companions
from .concept import CORE, ability_order, interests, nearest_archetype
from .draft import Draft
from .perks import Shopper
from .tuning import tuning


def finish(record: Character, campaign: Campaign, seed: int = 0) -> Character:
    """At its latest stage."""
    start = evaluate(record, campaign)
    return start.of(finished(start, seed)).record


def finished(start: Evaluation, seed: int = 0) -> Character:
    """The build. What matters most is bought first, so that a small purse still makes a sound character."""
    draft, taste = Draft(start, Random(f"finish {seed}")), tuning()
    archetype = nearest_archetype(draft)
    if start.rules.advancing:
        advance(draft, archetype)
        make_companions(draft)
        return draft.character
    backgrounds.fill_backgrounds(draft, archetype)
    backgrounds.fill_species_picks(draft, archetype)
    backgrounds.fill_key_ability(draft, archetype)
    needs.take_up(draft, archetype)
    needs.awaken_if_free(draft, archetype)
    needs.widen_pools(draft, archetype)

    want = interests(draft, archetype)
    core, advised = [skill for skill in want if want[skill] >= CORE], draft.book.numbers.advised_rank
    skills.fill_pool_picks(draft, want)
    skills.spend_pools(draft, want)
    order = ability_order(draft, archetype, want)
    backgrounds.fill_ability_picks(draft, order)
    needs.meet_needs(draft, archetype)
    for_abilities = int(draft.left * taste.ability_share)
    skills.buy_ranks(draft, core, taste.side_rank, draft.left // 2)
    scores.buy_hardiness(draft, 1 / 2)
    scores.buy_abilities(draft, order, for_abilities)
    skills.buy_powers(draft)
    skills.buy_ranks(draft, core, advised, draft.left * 2 // 3)
    draft.attempt(starting_kit(draft.now))

    shopper = Shopper(draft, archetype, want)
    shopper.fill_choices()
    shopper.take_traits()
    shopper.take_free_features()
    shopper.take_signatures()
    shopper.buy_features(int(draft.left * taste.feature_share))
    shopper.fit_augmentations()
    backgrounds.fill_key_ability(draft, archetype)
    backgrounds.fill_tech_picks(draft, want)

    _round_out(draft, shopper, want, order)
    make_companions(draft)
    return draft.character


def _round_out(draft: Draft, shopper: Shopper, want: dict[str, float], order: list[str]) -> None:
    taste, advised = tuning(), draft.book.numbers.advised_rank
    scores.buy_hardiness(draft, 2 / 3)
    skills.buy_ranks(draft, [skill for skill in want if want[skill] >= CORE], advised)
    scores.buy_abilities(draft, order)
    scores.buy_hardiness(draft, 1)
    untrained = [skill for skill in want if not draft.now.build.ranks[skill] and skill not in taste.weapons]
    room = max(taste.skills - sum(rank > 0 for rank in draft.now.build.ranks.values()), 0)
    skills.buy_ranks(draft, untrained[: min(room, draft.left // taste.side_rank)], taste.side_rank)
    skills.buy_ranks(draft, [skill for skill in want if draft.now.build.ranks[skill] > 0], advised)
    scores.buy_abilities(draft, order, all_round=True)
    shopper.buy_features(draft.left)
    scores.buy_checks(draft)
    draft.attempt(starting_kit(draft.now))
