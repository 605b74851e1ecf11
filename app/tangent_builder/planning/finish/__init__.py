"""Finishing a build: spends what is left to suit what is chosen, and takes nothing back."""

from random import Random

from tangent_builder.campaign.campaign import Campaign
from tangent_builder.character.model import Character
from tangent_builder.planning.kit import starting_kit
from tangent_builder.rules import Evaluation, evaluate

from . import backgrounds, needs, persona, scores, skills
from .advance import advance
from .companions import make_companions
from .concept import CORE, SECOND, ability_order, drawn_kit, interests, nearest_archetype, with_spares
from .draft import Draft
from .perks import Shopper
from .tuning import Ladder, tuning


def finish(record: Character, campaign: Campaign, seed: int = 0) -> Character:
    """At its latest stage."""
    start = evaluate(record, campaign)
    return start.of(finished(start, seed)).record


def finished(start: Evaluation, seed: int = 0, *, whole: bool = False) -> Character:
    """The build. What matters most is bought first, so that a small purse still makes a sound character.

    `whole` also gives it disadvantages, and what its archetype is about, which may need approval.
    """
    draft, taste = Draft(start, Random(f"finish {seed}"), may_ask=whole), tuning()
    archetype = nearest_archetype(draft)
    if start.rules.advancing:
        advance(draft, archetype)
        make_companions(draft, archetype)
        return draft.character
    backgrounds.fill_backgrounds(draft, archetype)
    backgrounds.fill_species_picks(draft, archetype)
    backgrounds.fill_key_ability(draft, archetype)
    if whole:
        persona.take_disadvantages(draft, archetype)
        persona.take_essentials(draft, archetype)
    needs.take_up(draft, archetype)
    needs.awaken_if_free(draft, archetype)
    needs.widen_pools(draft, archetype)

    kit, hardiness = drawn_kit(draft, archetype), scores.hardiness(draft, archetype)
    ladder = draft.dice.choice(taste.ability_ladders)
    want = interests(draft, archetype, kit)
    kit = with_spares(draft, kit)
    core, advised = [skill for skill in want if want[skill] >= CORE], draft.book.numbers.advised_rank
    skills.fill_pool_picks(draft, want)
    skills.spend_pools(draft, want)
    order = ability_order(draft, archetype, want)
    backgrounds.fill_ability_picks(draft, order)
    needs.meet_needs(draft, archetype)
    for_abilities = int(draft.left * draft.dice.uniform(*taste.ability_share))
    armed = [skill for skill in want if skill in taste.weapons and want[skill] > 0][:1]
    skills.buy_ranks(draft, dict.fromkeys(core + armed), taste.side_rank, draft.left // 2)
    scores.buy_hardiness(draft, hardiness, draft.left // 5)
    scores.buy_abilities(draft, order, ladder, for_abilities)
    skills.buy_ranks(draft, [s for s in want if want[s] >= SECOND], taste.side_rank - 1, draft.left // 3)
    skills.buy_powers(draft, archetype)
    skills.buy_ranks(draft, core, advised, draft.left * 2 // 3)
    draft.attempt(starting_kit(draft.now, kit))

    shopper = Shopper(draft, archetype, want)
    shopper.fill_choices()
    shopper.take_traits()
    shopper.take_free_features()
    shopper.take_signatures()
    shopper.take_liked(int(draft.left * taste.feature_share))
    shopper.buy_features(int(draft.left * taste.feature_share * draft.dice.uniform(0.6, 1.4)))
    shopper.fit_augmentations()
    backgrounds.fill_key_ability(draft, archetype)
    backgrounds.fill_tech_picks(draft, want)

    scores.buy_hardiness(draft, hardiness)
    _round_out(draft, shopper, order, ladder)
    draft.attempt(starting_kit(draft.now, kit))
    if not start.character.items:
        shopper.take_gifts()
    make_companions(draft, archetype)
    return draft.character


def _round_out(draft: Draft, shopper: Shopper, order: list[str], ladder: Ladder) -> None:
    taste, advised, want = tuning(), draft.book.numbers.advised_rank, shopper.want
    skills.buy_ranks(draft, [skill for skill in want if want[skill] >= CORE], advised)
    scores.buy_abilities(draft, order, ladder)
    # It is too late to buy a weapon skill's features, or a discipline's powers.
    untrained = [
        skill
        for skill in want
        if not (
            draft.now.build.ranks[skill]
            or skill in taste.weapons
            or draft.book.skills[skill].ability == "key"
        )
    ]
    room = max(taste.skills - sum(rank > 0 for rank in draft.now.build.ranks.values()), 0)
    skills.buy_ranks(draft, untrained[: min(room, draft.left // taste.side_rank)], taste.side_rank)
    trained = [skill for skill in want if draft.now.build.ranks[skill] > 0 and want[skill] >= SECOND]
    skills.buy_ranks(draft, [skill for skill in trained if draft.dice.random() < 1 / 2], advised)
    scores.buy_checks(draft, draft.left // 4)
    scores.buy_abilities(draft, order, ladder, all_round=True)
    if draft.left >= draft.rules.prices.ability:  # Every ability is at its limit.
        scores.buy_hardiness(draft)
    shopper.buy_features(draft.left)
    scores.buy_checks(draft)
