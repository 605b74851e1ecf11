"""Spending an award's points: one step each, in what the character is already about."""

from tangent_builder.rulebook.schema.archetypes import Archetype

from . import backgrounds, needs, scores, skills
from .concept import CORE, ability_order, interests
from .draft import Draft
from .perks import Shopper
from .tuning import tuning


def advance(draft: Draft, archetype: Archetype) -> None:
    needs.meet_needs(draft, archetype)
    want, cap = interests(draft, archetype, archetype.kit), draft.rules.rank_cap
    trained = [skill for skill in want if draft.now.build.ranks[skill] > 0]
    skills.buy_ranks(draft, [skill for skill in want if want[skill] >= CORE], cap, draft.left // 2)
    scores.buy_abilities(draft, ability_order(draft, archetype, want), tuning().ability_ladders[0])
    scores.buy_hardiness(draft)
    skills.buy_powers(draft, archetype)

    shopper = Shopper(draft, archetype, want)
    shopper.fill_choices()
    shopper.take_traits()
    shopper.take_free_features()
    shopper.buy_features(int(draft.left * tuning().feature_share))
    skills.buy_ranks(draft, trained, cap)
    shopper.buy_features(draft.left)
    backgrounds.fill_key_ability(draft, archetype)
    scores.buy_checks(draft)
