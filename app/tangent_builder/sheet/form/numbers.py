"""All that the script knows of the game and the character. None of a player's words are in it."""

from fractions import Fraction
from itertools import count, product
from typing import Any, get_args

from tangent_builder.combat.fighter.fighter import scenario_for
from tangent_builder.combat.resolution.damage import guard_against
from tangent_builder.combat.resolution.defense import defense_score
from tangent_builder.combat.resolution.scenario import Situation, Target
from tangent_builder.combat.resolution.strike import Quality, Strike
from tangent_builder.combat.resolution.wounds import Life
from tangent_builder.dice.d20 import advantage
from tangent_builder.dice.dice import Dice
from tangent_builder.rulebook.schema.combat import RangeBand
from tangent_builder.rules.stats.attacks.actions import at_range
from tangent_builder.rules.stats.attacks.attack import Attack
from tangent_builder.rules.stats.attacks.size import size_modifier

from .answers import HITS, rider_words, starts, summary
from .boxes import FormInput, attack_boxes, blow_boxes, dice_boxes, plain_labels
from .model import ROLLS, Model

Data = dict[str, Any]


def script_data(model: Model) -> Data:
    blocks = {"attack": attack_boxes(model), "blow": blow_boxes(model)}
    return {
        "rules": _rules(model),
        "ranges": [model.book.combat.ranges.index(band) for band in model.other_bands],
        "attacks": [_attack(model, attack) for attack in model.attacks],
        "variants": _variants(model),
        "combines": model.combines,
        "bodies": _bodies(model),
        "boxes": {block: [_box(box) for box in boxes] for block, boxes in blocks.items()},
        "dice": dice_boxes(model),
        "hits": HITS,
        "lives": {life.name: life.value for life in Life},
    }


def _box(box: FormInput) -> Data:
    """An attack's name is the player's own, and its label begins with its number."""
    data = {key: getattr(box, key) for key in ("key", "label", "kind", "blank", "low", "high")}
    return data | {"options": () if box.key == "which" else box.options}


def _rules(model: Model) -> Data:
    combat, fighting = model.book.combat, model.book.fighting
    places = plain_labels(part.name for part in combat.locations)
    return {
        "faces": combat.d20.values,
        "cr": combat.unopposed_cr,
        "actionPenalty": combat.action_penalty,
        "edge": _whole_numbers(dict(fighting.edge)),
        "autofire": _whole_numbers(dict(fighting.autofire)),
        "blasts": [dict(blast) for blast in fighting.autofire.blasts.values()],
        "takenDie": model.book.play.taken_die,
        "saveBase": model.book.numbers.check_base,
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
        "out": combat.bands(band.use).index(band) + 1,
        "locationDie": combat.melee_location_die if band.use == "melee" else max(combat.locations[-1].faces),
    }


def _attack(model: Model, attack: Attack) -> Data:
    """Some features change an attack in a burst of one length only, so those have numbers of their own."""
    special = [attack.short_burst.rounds] if attack.short_burst else []
    ordinary = next(rounds for rounds in count(1) if rounds not in special)
    bursts = {rounds: _fired(model, attack, rounds) for rounds in special}
    return _fired(model, attack, ordinary) | {"bursts": bursts}


def _variants(model: Model) -> Data:
    """By "stance option attack", what differs from the plain attack. None where it cannot be made so."""
    found: Data = {}
    stances, options = model.setups if model.attacks else ([], [])
    for which, attack in enumerate(model.attacks):
        plain = _attack(model, attack)
        for stance, option in product(range(len(stances)), range(len(options))):
            offered = model.combines or not (stance and option)
            if offered and (made := model.made_so(attack, stance, option)) != attack:
                found[f"{stance} {option} {which}"] = made and _differences(plain, _attack(model, made))
    return found


def _differences(plain: Data, other: Data) -> Data:
    return {key: value for key, value in other.items() if value != plain[key]}


def _bodies(model: Model) -> list[Data]:
    """The plain one, then for each stance what differs from that."""
    plain, *others = (_body(model, stance) for stance in range(len(model.guards)))
    return [plain, *(_differences(plain, each) for each in others)]


def _riders(model: Model, attack: Attack) -> Data:
    """By the quality of the hit, then 1 or 0 for each of: a Sneak Attack, some damage, a save made."""
    found = {}
    for sneak in (0, 1) if attack.weapon.riders else ():
        strike = Strike(
            model.book, scenario_for(attack, Target(), Situation(sneak_dice="1" if sneak else None))
        )
        for quality, damaged, saved in product(get_args(Quality), (0, 1), (0, 1) if attack.save else (0,)):
            if words := rider_words(model, strike.riders(quality, damaged=bool(damaged), saved=bool(saved))):
                found[f"{quality}{sneak}{damaged}{saved}"] = words
    return found


def _fired(model: Model, attack: Attack, burst: int) -> Data:
    book = model.book
    scenarios = [scenario_for(attack, Target(), Situation(burst=burst, roll=roll)) for roll in ROLLS]
    strike = Strike(book, scenarios[0])
    guard, attacker, weapon = strike.guard(), strike.scenario.attacker, strike.scenario.weapon
    casting = attacker.casting
    hard, field = (guard.concussion.hard, guard.concussion.field) if guard.concussion else (Fraction(1),) * 2
    return {
        "summary": summary(strike),
        "actions": len(attack.actions),
        "bands": [book.combat.ranges.index(band) for band in model.bands(attack)],
        "strikes": [at_range(band, attack.range_penalty) for band in book.combat.ranges],
        "autofire": attack.weapon.autofire,
        "blasts": attack.weapon.autofire or bool(attack.weapon.blast),
        "charges": [feet for _, feet in attack.charges],
        "highGround": attack.high_ground,
        "casting": casting and dict(casting) | {"roll": advantage(casting.roll)},
        "save": strike.save and strike.save._asdict(),
        "direct": weapon.direct,
        "riders": _riders(model, attack),
        "bonus": attacker.ability + attacker.rank + attacker.bonus,
        "sizes": [size_modifier(strike.size, size) for size in book.sizes.values()],
        "mostAim": int(attacker.rank * book.fighting.edge.aim_rank_share),
        "recoils": weapon.kind == "ballistic",
        "steady": attacker.steady,
        "pointBlank": weapon.kind != "melee" and weapon.point_blank,
        "advantages": [advantage(scenario.attack.roll) for scenario in scenarios],
        "diceAdvantage": advantage(strike.scenario.attack.damage_roll),
        "criticalFrom": book.combat.die - weapon.critical_range,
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


def _body(model: Model, stance: int) -> Data:
    """`kinds` is by damage type, then concussive source, then lethal or not. `defenses` is then by cover."""
    fighting = model.book.fighting
    given = {**starts(blow_boxes(model)), "stance": stance, "ap": 1}  # A drained field keeps its DR.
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
            [_score(model, {**given, "defended": number, "cover": cover}) for cover in covers]
            for number in range(1, len(model.defenses) + 1)
        ],
        "toughness": model.guards[stance][1].toughness,
        "parries": [defense.parry for defense in model.defenses],
        "fastOnly": bool(model.target.field and model.target.field.fast_only),
        "structure": model.wounds.structure,
    }


def _score(model: Model, given: Data) -> int:
    blow, target = model.blow(given)
    band = next(band for band in model.book.combat.ranges if band.id == blow.range)
    score = defense_score(model.book, target, band, melee=band.use == "melee")
    return score.number if score else 0


def _met(model: Model, given: Data) -> Data:
    guard = guard_against(model.book, *model.blow(given))
    return {
        "armor": [guard.armor(part.id) for part in model.book.combat.locations],
        "fieldDr": guard.field_dr,
        "drains": guard.rule.drains_field,
        "spares": guard.rule.spares_field,
        "dispersed": guard.rule.dispersed,
        "immune": guard.immune,
    }


def _dice(dice: Dice) -> Data:
    return {"dice": dice.groups, "flat": dice.flat}


def _share(share: Fraction) -> tuple[int, int]:
    return share.as_integer_ratio()


def _whole_numbers(record: Data) -> Data:
    return {key: value for key, value in record.items() if isinstance(value, int)}
