"""How much good a feature, trait or augmentation would do this character."""

from tangent_builder.rulebook.schema.base import id_of, kind_of
from tangent_builder.rulebook.schema.mechanics import CHOICE, Effect, NeedsAny, NeedsEntry, NeedsRanks
from tangent_builder.rulebook.schema.perks import Perk, Trait

from .draft import Draft
from .tuning import tuning

DEAD = -20.0
_SKILL_KINDS = ("skill", "group", "discipline")


def worth(draft: Draft, entry: Perk, want: dict[str, float]) -> float:
    """Below 0 for what would be wasted."""
    taste, ranks = tuning(), draft.now.build.ranks
    suited = taste.suits.get(entry.id)
    if entry.id in taste.shunned or (suited and not any(ranks[skill] for skill in suited)):
        return DEAD
    weapons = [
        each.item.weapon for each in draft.now.build.possessions if each.item.weapon and not each.item.innate
    ]
    if entry.id in taste.for_autofire and not any(weapon.autofire for weapon in weapons):
        return DEAD
    shielded = any(each.item.kind == "shield" for each in draft.now.build.possessions)
    paired = len({weapon.skill for weapon in weapons}) < len(weapons)
    if entry.id in taste.for_two_weapons and (shielded or not paired):
        return DEAD
    if entry.id in taste.for_casters and not draft.character.invocations:
        return DEAD
    modes = {draft.book.paces[pace].mode for pace in entry.paces}
    if modes and not any(draft.now.stat(f"speed.{mode}").number for mode in modes):
        return DEAD
    if isinstance(entry, Trait) and (entry.drawback or entry.no_rules):
        return DEAD
    gains = [_gain(draft, effect, want) for effect in entry.effects]
    on_skills = [
        gain for gain, effect in zip(gains, entry.effects, strict=True) if kind_of(effect.to) in _SKILL_KINDS
    ]
    if on_skills and not any(on_skills):
        return DEAD
    total = min(sum(gains), 5) - 2 * on_skills.count(0) + bool(suited)
    needs = [
        part for need in entry.requires for part in (need.any if isinstance(need, NeedsAny) else (need,))
    ]
    # What builds on the character's strengths is likely to serve them.
    total += max(
        (_interest(draft, n.ranks_in, want) / 5 for n in needs if isinstance(n, NeedsRanks)), default=0
    )
    total += any(isinstance(need, NeedsEntry) for need in needs)
    # These ask for decisions that are the player's to make.
    opens = entry.brings or entry.size or entry.size_steps or getattr(entry, "opens", None)
    borrows = entry.choice and entry.choice.kind == "occupation"
    return total - 10 * bool(opens or borrows or getattr(entry, "key_abilities", ()))


def _interest(draft: Draft, ref: str, want: dict[str, float]) -> float:
    """In the best trained skill that the reference takes in."""
    if id_of(ref) == CHOICE:
        return 8
    ranks, skills = draft.now.build.ranks, draft.book.skills_in((ref,))
    return max(
        (max(want.get(skill, 0), 2) for skill, rank in ranks.items() if rank > 0 and skill in skills),
        default=0,
    )


def _gain(draft: Draft, effect: Effect, want: dict[str, float]) -> float:
    kind = kind_of(effect.to)
    if kind in _SKILL_KINDS:
        gain = _interest(draft, effect.to, want) / 3
    elif kind in ("check", "ability") and CHOICE not in effect.to and draft.now.stat(effect.to).value is None:
        return DEAD
    else:
        gain = tuning().worth.get(kind, 1)
    harmful = effect.add < 0 or effect.roll == "disadvantage"
    return gain * (0.5 if effect.when else 1) * (-1 if harmful else 1)
