"""Effects, stances and immunities in words."""

from collections.abc import Iterable, Iterator
from itertools import groupby

from tangent_builder.text import counted, either, joined, signed

from .item_text import duration_text, rider_text, scale_text, weapon_line
from .rulebook import Rulebook
from .schema.base import Ref, id_of, kind_of
from .schema.mechanics import ADDED_DICE, CHOICE, Effect, Grant, Mode
from .schema.play import Uses
from .schema.scales import Figure
from .schema.stances import Immunity, Points, Stance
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
    elif effect.to == "damage_sets" and not (effect.per or effect.grows):
        text = f"Weapon dice ×{effect.add + 1}"
    elif effect.to in ADDED_DICE and not (effect.per or effect.grows):
        text = f"{signed(effect.add)}d{ADDED_DICE[effect.to]} damage"
    elif effect.to == "damage_dice" and not (effect.per or effect.grows):
        more = "fewer" if effect.add < 0 else "more"
        text = counted(abs(effect.add), f"{more} damage die", f"{more} damage dice")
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


def speeds_text(speeds: dict[Mode, int]) -> str:
    return ", ".join(f"{mode} {feet} ft" for mode, feet in speeds.items())


def grant_text(book: Rulebook, grant: Grant) -> str:
    entry = book.perk(grant.entry)
    picks = [pick for pick in (grant.choice, *grant.among) if pick not in ("", CHOICE)]
    chosen = either(book.pick_name(entry.choice, pick) for pick in picks) if entry.choice else either(picks)
    detail = ", ".join(filter(None, (grant.level, chosen)))
    return entry.name + (f" ({detail})" if detail else "") + (f" ×{grant.ranks}" if grant.ranks > 1 else "")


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


def figure_text(figure: Figure) -> str:
    dice = f"d{figure.die}" if figure.die else ""
    return " ".join(filter(None, (figure.label, scale_text(figure.amount), dice, figure.unit)))


def uses_text(book: Rulebook, uses: Uses) -> str:
    if uses.per == "any":
        return "As often as it applies"
    count = f"{uses.count}{' per rank' * uses.per_rank}"
    count += f" + {book.abilities[uses.per_ability].name}" if uses.per_ability else ""
    return count + (" until restocked" if uses.per == "supply" else f" each {uses.per}")


def stance_rule_text(book: Rulebook, rule: Stance) -> str:
    """Its numbers read as rules unless they have been worked out."""
    pool, steps, points = rule.temporary, rule.grows, rule.points
    if isinstance(steps, int):
        size = steps and f"{counted(abs(steps), 'size')} {'larger' if steps > 0 else 'smaller'}"
    else:
        size = f"size changed by {scale_text(steps)}"
    does = joined(
        *merged_effect_texts(book, rule.effects),
        pool and f"{scale_text(pool.amount)}{f'd{pool.die}' if pool.die else ''} temporary points",
        size,
        *(f"{mode} {scale_text(feet)} ft" for mode, feet in rule.speeds.items()),
        *map(rider_text, rule.riders),
        rule.immune and immunity_text(book, rule.immune),
        rule.weapon and f"an attack of {weapon_line(rule.weapon)}",
        rule.forgoes_sneak and "no Sneak Attack dice",
        rule.one_action and "one attack in the round",
    )
    costs = joined(rule.essence and f"{rule.essence} Essence", rule.karma and f"{rule.karma} Karma")
    picks = [pick.title() for pick in rule.abilities or rule.types]
    parts = (
        f"{_points_text(book, points)}: {does}" if points else does,
        picks and f"pick {either(picks)}",
        costs and f"costs {costs}" + (" for each" if points else ""),
        rule.lasts and f"lasts {duration_text(rule.lasts)}",
        rule.then and f"then {book.conditions[rule.then].name}",
    )
    return ". ".join(part[:1].upper() + part[1:] for part in parts if isinstance(part, str) and part)


def merged_effect_texts(book: Rulebook, effects: Iterable[Effect]) -> Iterator[str]:
    """Those in a row that differ only in their target are said once."""
    for shared, alike in groupby(effects, lambda each: each.model_copy(update={"to": ""})):
        targets = [each.to for each in alike]
        text, first = (
            effect_text(book, shared.model_copy(update={"to": targets[0]})),
            target_name(book, targets[0]),
        )
        yield text.replace(first, either((target_name(book, to) for to in targets), "and"), 1)


def _points_text(book: Rulebook, points: Points) -> str:
    limits = [] if points.most is None else [scale_text(points.most)]
    if points.ranks_in:
        limits.append(f"your best rank in {either(target_name(book, ref) for ref in points.ranks_in)}")
    return f"for each {points.label.lower()}" + (f", up to {either(limits, 'and')}" if limits else "")
