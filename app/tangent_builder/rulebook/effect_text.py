"""Effects, stances and immunities in words."""

from collections.abc import Iterator

from tangent_builder.text import either, joined, signed

from .item_text import scale_text, weapon_line
from .rulebook import Rulebook
from .schema.base import Ref, id_of, kind_of
from .schema.mechanics import CHOICE, Effect
from .schema.stances import Immunity, Stance
from .stat_names import NAMES


def target_name(book: Rulebook, ref: Ref) -> str:
    """A stat, a skill, or a group of skills or features."""
    kind = kind_of(ref)
    if id_of(ref) == CHOICE:
        return "both skills of the chosen discipline" if kind == "discipline" else f"the chosen {kind}"
    if ref == "group.any":
        return "any skill"
    suffix = {"group": " skills", "discipline": " skills", "category": " features"}.get(kind, "")
    return NAMES.get(ref) or book.name(ref) + suffix


def effect_text(book: Rulebook, effect: Effect) -> str:
    target = target_name(book, effect.to)
    if effect.choice_of:
        target = f"any skill with {book.name(effect.choice_of)}"
        target += f" at rank {effect.from_rank} or more" if effect.from_rank else ""
    if effect.roll or effect.take_ten:
        text = f"{effect.roll.title() if effect.roll else 'Take 10'} on {target}"
    elif effect.times is not None:
        text = f"{target} ×{float(effect.times):g}"
    elif effect.by_tier:
        text = f"The Focus Bonus of its tier to {target}"
    else:
        scaled = "".join(
            f" {'-' if each < 0 else '+'} {abs(each)} × {target_name(book, ref)}"
            for ref, each in effect.per.items()
        )
        scaled += f" + {scale_text(effect.grows)}" if effect.grows else ""
        text = f"{signed(effect.add)}{scaled}".removeprefix("+0 + ") + f" to {target}"
    return f"{text} ({when})" if (when := joined(effect.if_choice, effect.when)) else text


def immunity_text(book: Rulebook, rule: Immunity) -> str:
    things = [
        *(f"{kind.replace('nonlethal', 'non-lethal')} damage" for kind in rule.damage),
        *(["the chosen damage"] if rule.chosen_damage else []),
        *(f"damage from a {source.replace('-', ' ')}" for source in rule.concussions),
        *(book.conditions[condition].name for condition in rule.conditions),
        *(["critical hits"] if rule.criticals else []),
        *(["flanking"] if rule.flanking else []),
    ]
    text = joined(
        things and f"Immune to {either(things, 'and')}",
        rule.keeps_agility and "Keeps Agility when flat-footed",
    )
    return text or "Immune to its choice, as the GM judges it"


def stance_extras(book: Rulebook, rule: Stance) -> Iterator[str]:
    """Its parts that have no number to work out."""
    yield immunity_text(book, rule.immune) if rule.immune else ""
    yield f"an attack of {weapon_line(rule.weapon)}" if rule.weapon else ""
    yield "no Sneak Attack dice" if rule.forgoes_sneak else ""
    yield "one attack in the round" if rule.one_action else ""


def stance_costs(rule: Stance) -> str:
    costs = joined(rule.essence and f"{rule.essence} Essence", rule.karma and f"{rule.karma} Karma")
    return costs and f"Costs {costs}"
