"""The side bar, the sheet's row, table and form, the odds, the duel and Play give one answer for an attack.

The yardstick is worked out here, by counting the faces of the dice.
"""

import os
import re
from fractions import Fraction
from io import BytesIO
from itertools import product
from random import Random

import pytest
from pypdf import PdfReader

from tangent_builder.campaign.campaign import core_campaign
from tangent_builder.character import edits
from tangent_builder.character.companions import ready_companion
from tangent_builder.character.model import Companion
from tangent_builder.combat.advice.outlook import outlook
from tangent_builder.combat.fighter.fighter import Fighter, scenario_for, side
from tangent_builder.combat.odds.duel import duel
from tangent_builder.combat.odds.endings import Side
from tangent_builder.combat.odds.exact import odds
from tangent_builder.combat.resolution.scenario import Target
from tangent_builder.combat.resolution.wounds import Wounds
from tangent_builder.dice.rolls import Rolls
from tangent_builder.planning.finish.generate import random_character
from tangent_builder.play import strikes
from tangent_builder.play.character_in_play import CharacterInPlay
from tangent_builder.play.companions import companion_in_play
from tangent_builder.play.state import PlayState, SavedSeat, SavedStance
from tangent_builder.rulebook.schema.mechanics import ATTACK_STATS
from tangent_builder.rules import evaluate
from tangent_builder.rules.stats.attacks.listing import standing_attacks
from tangent_builder.sheet.render import render_sheet
from tests.sheet.scripting import Form

SEEDS = int(os.environ.get("TANGENT_AGREEMENT", "6"))
BOOK = core_campaign().book
FACES = [-10, *range(2, 20), 30]
DEFENSE = 5
TARGET = Target(defense=DEFENSE, saves=dict.fromkeys(BOOK.checks, DEFENSE))


def kind_of_effect(entry):
    """Each way in which an entry can bear on an attack."""
    for effect in entry.effects:
        if effect.to in ATTACK_STATS or effect.to.startswith(
            ("ability.", "group.any", "group.combat", "skill.$", "off_hand", "range_penalty")
        ):
            trigger = effect.trigger and effect.trigger.attack
            yield effect.to.partition(".")[0], bool(effect.when), effect.roll, trigger, effect.by_tier
    yield from (
        (key,)
        for key in ("boosts", "sneak", "steady", "weapon", "size_steps", "riders", "modes")
        if getattr(entry, key)
    )
    if entry.stance:
        yield "stance", entry.id


KINDS = {}
for _kind in ("feature", "augmentation", "trait", "disadvantage"):
    for _entry in BOOK.perks[_kind].values():
        for _key in kind_of_effect(_entry):
            KINDS.setdefault(_key, []).append((_kind, _entry))


def taking(kind, entry, attack):
    picks = {"skill": [attack.weapon.skill], "text": [attack.name]}.get(
        entry.choice and entry.choice.kind, []
    )
    if kind == "trait":
        return edits.add_trait(entry.id, "species", "", picks)
    if kind == "disadvantage":
        return edits.add_disadvantage(entry.id, entry.levels[0].bp, entry.levels[0].name, picks)
    return getattr(edits, f"add_{kind}")(entry.id, picks)


def generated(seed):
    """Every kind of effect comes up within the first few seeds."""
    random, character = Random(seed), random_character(seed, core_campaign())
    attack = evaluate(character).attacks[0]
    for key in list(KINDS)[seed % 4 :: 4]:
        character = taking(*random.choice(KINDS[key]), attack)(character)
    if character.key_ability:
        powers = [each.id for each in BOOK.invocations.values() if each.stance or each.damage]
        learnt = {name: random.randint(1, 9) for name in random.sample(powers, 6)}
        character = character.model_copy(update={"invocations": character.invocations | learnt})
    evaluation = evaluate(character)
    able = [each.id for each in BOOK.conditions.values() if not (each.automatic or each.stops_actions)]
    conditions = [{"id": each} for each in random.sample(able, random.choice((0, 1, 2, 4)))]
    state = PlayState(conditions=conditions, health_lost=11, parts=random.choice(({}, {"right-arm": 11})))
    switches = CharacterInPlay(evaluation, state).switches
    on = tuple(each.key for each in switches if each.kind != "pace" and random.random() < 0.5)
    stances = {
        each.key: SavedStance(points=random.randint(1, each.most_points)) for each in switches if each.stance
    }
    return CharacterInPlay(evaluation, state.changed(switches=on, stances=stances))


def kept_faces(advantage):
    return [{1: max, -1: min}[advantage](pair) for pair in product(FACES, FACES)] if advantage else FACES


def chance(attack):
    """That it lands in full, on a target with the same Defense score and saves."""
    kept, cast = kept_faces(attack.advantage), Fraction(1)
    if power := attack.power:
        needed, rolls = max(power.own_cr, 15) - power.check.value, power.check.rolls
        faces = kept_faces(("advantage" in rolls) - ("disadvantage" in rolls))
        cast = (
            cast if power.take_ten and needed <= 10 else Fraction(sum(a >= needed for a in faces), len(faces))
        )
    if attack.save:
        lands = attack.save.success in ("full", "survives")
        return cast * Fraction(sum(lands or b + DEFENSE < power.save_cr for b in FACES), len(FACES))
    hits = sum(a + attack.strike.value > b + DEFENSE for a in kept for b in FACES)
    return cast * Fraction(hits, len(kept) * len(FACES))


def in_percent(share):
    rounded = int(share * 100 + Fraction(1, 2))
    return "<1" if share and not rounded else ">99" if share < 1 and rounded == 100 else str(rounded)


@pytest.mark.parametrize("seed", range(SEEDS))
def test_every_screen_and_page_agrees(seed, qapp):
    table = generated(seed)
    pdf = render_sheet(table.evaluation, state=table.state)
    printed = " ".join(" ".join(page.extract_text() for page in PdfReader(BytesIO(pdf)).pages).split())
    form, listed = Form(pdf=pdf), {each.key for each in table.attacks}
    assert table.fighter.attacks
    for number, attack in enumerate(table.fighter.attacks, 1):
        strike, hit = attack.strike.value, chance(attack)
        assert sum(term.amount for term in attack.strike.terms) == strike == attack.actions[0]

        harder = attack.save and attack.power.save_cr - strike
        texts = [f"CR {bonus + harder}" if attack.save else f"{bonus:+d}" for bonus in attack.actions]
        if attack.key in listed:
            bonuses = " ".join(texts)
            assert f"{attack.name} {attack.rank} {bonuses} {attack.damage_text}".replace(
                " ", ""
            ) in printed.replace(" ", "")
        rows = re.findall(
            rf"1st (?:Short|Melee)[^+-]*? {re.escape(texts[0])} ((?:[<>]?[\d—]+ ){{7}})", printed
        )
        assert in_percent(hit) in [row.split()[1 + DEFENSE] for row in rows]

        shown = form.fill("attack", which=number, defense=DEFENSE)
        assert (shown["chance"], shown["summary"].split()[0]) == (f"{in_percent(hit)}%", attack.damage_text)

        agree_in_a_fight(table, attack, texts[0], seed)

    agree_with_the_side_bar(table.evaluation)


def agree_in_a_fight(table, attack, first, seed):
    """`first` is what its first action is shown as."""
    strike, hit = attack.strike.value, chance(attack)
    exact = odds(BOOK, scenario_for(attack, TARGET))
    assert exact.hit == pytest.approx(hit)
    assert outlook(BOOK, [attack], TARGET)[1:] == (exact.hit, exact.mean)

    dummy = Fighter("Dummy", (), 0, TARGET, Wounds.fresh(1))
    mine = side(table.fighter, attack, dummy)._replace(actions=1, every=1)
    assert duel(BOOK, mine, Side(mine.attack, 0, 0, 1), rounds=1).second_down[0] == pytest.approx(
        exact.harm * (1 - exact.spared / (exact.hit or 1))
    )

    shot = strikes.Shot(table.attack(attack.key), TARGET)
    assert odds(BOOK, strikes.scenario_of(table, shot)) == exact
    faces = {"strike": 10, "second strike": 10, "casting": 20, "second casting": 20}
    said = "\n".join(strikes.attack(table, shot, Rolls(faces, seed)).lines)
    told = rf"against {first}:" if attack.save else rf"Strike: .*→ {10 + strike}\n"
    assert re.search(told, said) or not hit


def agree_with_the_side_bar(evaluation):
    rested = CharacterInPlay(evaluation).fighter
    in_side_bar = {
        each.key: (each.actions, each.damage_text) for each in standing_attacks(evaluation.profile)
    }
    assert (
        in_side_bar.items() <= {each.key: (each.actions, each.damage_text) for each in rested.attacks}.items()
    )


def accompanied(seed):
    """An owner in some state, with packages, a thrall and its share of the ready-made ones."""
    random, character = Random(seed), random_character(seed, core_campaign())
    builds = (
        {"form": random.choice(list(BOOK.forms)), "function": random.choice(list(BOOK.functions))},
        {"thrall": random.choice(list(BOOK.thralls))},
    )
    companions = (
        *(Companion(build=build) for build in builds),
        *map(ready_companion, list(BOOK.ready_made.values())[seed % 8 :: 8]),
    )
    evaluation = evaluate(character.model_copy(update={"companions": companions}))
    states = {}
    for each in evaluation.companions:
        able = [
            entry.id
            for entry in BOOK.conditions.values()
            if not (entry.automatic or entry.stops_actions) and entry.vehicle == bool(each.design)
        ]
        other = SavedSeat(ability=random.randint(-1, 4), rank=random.randint(0, 12))
        switches = CharacterInPlay(each.evaluation).switches
        states[each.key] = PlayState(
            conditions=[{"id": entry} for entry in random.sample(able, random.randint(0, 2))],
            switches=[one.key for one in switches if one.kind != "pace" and random.random() < 0.5],
            gunner=random.choice((None, other)) if each.design else None,
        )
    ailing = [{"id": each} for each in random.sample(("blinded", "sickened", "shaken"), random.randint(0, 2))]
    return CharacterInPlay(evaluation, PlayState(conditions=ailing, companions=states))


@pytest.mark.parametrize("seed", range(SEEDS))
def test_every_screen_agrees_on_companions_and_vehicles(seed):
    owner, tried = accompanied(seed), 0
    for each in owner.evaluation.companions:
        table = companion_in_play(owner, each.key)
        for attack in table.fighter.attacks:
            assert sum(term.amount for term in attack.strike.terms) == attack.actions[0]
            agree_in_a_fight(table, attack, attack.action_texts[0], seed)
            tried += 1
        agree_with_the_side_bar(each.evaluation)
    assert tried
