"""All that the script knows of the game and the character. None of a player's words are in it."""

from fractions import Fraction
from itertools import count
from typing import Any

from tangent_builder.combat.fighter.fighter import scenario_for
from tangent_builder.combat.resolution.damage import guard_against
from tangent_builder.combat.resolution.scenario import Situation, Target
from tangent_builder.combat.resolution.strike import Strike
from tangent_builder.combat.resolution.wounds import Life
from tangent_builder.dice.d20 import advantage
from tangent_builder.dice.dice import Dice
from tangent_builder.rulebook.schema.combat import RangeBand
from tangent_builder.rules.stats.attacks.attack import Attack
from tangent_builder.rules.stats.attacks.size import size_modifier

from .answers import HITS, starts, summary
from .boxes import DICE, attack_boxes, blow_boxes, plain_labels
from .model import ROLLS, Model

Data = dict[str, Any]


def script_data(model: Model) -> Data:
    blocks = {"attack": attack_boxes(model), "blow": blow_boxes(model)}
    wanted = ("key", "label", "kind", "blank", "low", "high")
    return {
        "rules": _rules(model),
        "ranges": [model.book.combat.ranges.index(band) for band in model.other_bands],
        "attacks": [_attack(model, attack) for attack in model.attacks],
        "body": _body(model),
        "boxes": {
            block: [{key: getattr(box, key) for key in wanted} for box in boxes]
            for block, boxes in blocks.items()
        },
        "dice": DICE,
        "hits": HITS,
        "lives": {life.name: life.value for life in Life},
    }


def _rules(model: Model) -> Data:
    combat, fighting = model.book.combat, model.book.fighting
    places = plain_labels(part.name for part in combat.locations)
    return {
        "faces": combat.d20.values,
        "cr": combat.unopposed_cr,
        "actionPenalty": combat.action_penalty,
        "edge": _whole_numbers(dict(fighting.edge)),
        "autofire": _whole_numbers(dict(fighting.autofire)),
        "criticalFactor": fighting.critical_factor,
        "deathsDoor": _share(fighting.deaths_door_share),
        "bands": [_band(model, band) for band in combat.ranges],
        "locations": [
            {"name": name, "faces": part.faces, "called": part.called}
            for name, part in zip(places, combat.locations, strict=True)
        ],
        "usualLocation": [part.id for part in combat.locations].index(fighting.usual_location),
    }


def _band(model: Model, band: RangeBand) -> Data:
    combat = model.book.combat
    return {
        "use": band.use,
        "strike": band.strike,
        "out": combat.bands(band.use).index(band) + 1,
        "locationDie": combat.melee_location_die if band.use == "melee" else max(combat.locations[-1].faces),
    }


def _attack(model: Model, attack: Attack) -> Data:
    """Some features change an attack in a burst of one length only, so those have numbers of their own."""
    special = [attack.short_burst.rounds] if attack.short_burst else []
    ordinary = next(rounds for rounds in count(1) if rounds not in special)
    bursts = {rounds: _fired(model, attack, rounds) for rounds in special}
    return {"ordinary": _fired(model, attack, ordinary), "bursts": bursts}


def _fired(model: Model, attack: Attack, burst: int) -> Data:
    book = model.book
    scenarios = [scenario_for(attack, Target(), Situation(burst=burst, roll=roll)) for roll in ROLLS]
    strike = Strike(book, scenarios[0])
    guard, attacker, weapon = strike.guard(), strike.scenario.attacker, strike.scenario.weapon
    hard, field = (guard.concussion.hard, guard.concussion.field) if guard.concussion else (Fraction(1),) * 2
    return {
        "summary": summary(strike),
        "actions": len(attack.actions),
        "bands": [book.combat.ranges.index(band) for band in model.bands(attack)],
        "autofire": attack.weapon.autofire,
        "bonus": attacker.ability + attacker.rank + attacker.bonus,
        "sizes": [size_modifier(strike.size, size) for size in book.sizes.values()],
        "mostAim": int(attacker.rank * book.fighting.edge.aim_rank_share),
        "recoils": weapon.kind == "ballistic",
        "steady": attacker.steady,
        "pointBlank": weapon.kind != "melee" and weapon.point_blank,
        "advantages": [advantage(scenario.attack.roll) for scenario in scenarios],
        "diceAdvantage": advantage(strike.scenario.attack.damage_roll),
        "criticalFrom": strike.critical_from,
        "dice": strike.dice.groups,
        "added": {quality: sum(term.amount for term in strike.precision(quality)) for quality in HITS},
        "flat": strike.dice.flat,
        "sneak": _dice(attack.sneak.dice) if attack.sneak else None,
        "penetration": weapon.penetration,
        "armorShares": [_share(hard), _share(guard.rule.armor)],
        "fieldShare": _share(field),
        "drains": guard.rule.drains_field,
        "spares": guard.rule.spares_field,
    }


def _body(model: Model) -> Data:
    """`kinds` is by damage type, then concussive source, then lethal or not. `defenses` is then by cover."""
    fighting = model.book.fighting
    given = {**starts(blow_boxes(model)), "ap": 1}  # A drained field still has its DR, once AP is typed in.
    covers = range(len(model.book.combat.bands("ranged")) + 1)
    kinds = [
        [
            [
                _met(model, {**given, "type": index, "source": source, "nonlethal": nonlethal})
                for nonlethal in (False, True)
            ]
            for source in range(len(fighting.concussions) if rule.dispersed else 1)
        ]
        for index, rule in enumerate(fighting.damage_types.values())
    ]
    return {
        "kinds": kinds,
        "defenses": [
            [
                guard_against(model.book, *model.blow({**given, "defended": number, "cover": cover})).defense
                for cover in covers
            ]
            for number in range(1, len(model.defenses) + 1)
        ],
        "toughness": model.target.toughness,
        "structure": model.wounds.structure,
    }


def _met(model: Model, given: Data) -> Data:
    guard = guard_against(model.book, *model.blow(given))
    return {
        "armor": [guard.armor(part.id) for part in model.book.combat.locations],
        "fieldDr": guard.field_dr,
        "drains": guard.rule.drains_field,
        "spares": guard.rule.spares_field,
        "dispersed": guard.rule.dispersed,
    }


def _dice(dice: Dice) -> Data:
    return {"dice": dice.groups, "flat": dice.flat}


def _share(share: Fraction) -> tuple[int, int]:
    return share.as_integer_ratio()


def _whole_numbers(record: Data) -> Data:
    return {key: value for key, value in record.items() if isinstance(value, int)}
