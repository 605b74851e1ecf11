"""A good file of each kind that uses as much of its format as it can, and the commands that read it."""

import json
from dataclasses import replace
from functools import cache

from tangent_builder.bundled import RESOURCES
from tangent_builder.character.model import TakenItem
from tangent_builder.dice.rolls import Rolls
from tangent_builder.exchange.campaign_file import dump_campaign, parse_campaign
from tangent_builder.exchange.character_file import dump_character
from tangent_builder.exchange.encounter_file import dump_encounter, parse_encounter
from tangent_builder.exchange.reply_file import Reply, dump_reply
from tangent_builder.play.conditions import add_condition
from tangent_builder.play.encounter.attacks import Volley, attack_with, fire
from tangent_builder.play.encounter.fight import Fight
from tangent_builder.play.encounter.turns import act, next_turn, roll_initiative
from tangent_builder.rules import evaluate
from tangent_builder.rules.approvals import decision_on
from tangent_builder.rules.review.acceptance import accepting, remarking
from tangent_builder.rules.review.awards import given_award
from tangent_builder.rules.review.lines import lines_of
from tests.brews import EXAMPLE
from tests.play.encounter.sides import CORE, GUNNER, RIFLE, deadeye, gunner
from tests.rules.companions.owners import FENRIS, FIGHTER, HOUND, MULE, ace, handler
from tests.support import plain

PACK = json.loads(EXAMPLE.read_bytes())
TABLES = {key: value for key, value in PACK.items() if isinstance(value, list)}
BREWED = {"species": "drifter", "items": [{"id": "hull-cutter"}]}
SPENT = {"skills": {"bp": {"melee": 1}}, "features": [{"id": "void-sense"}], "removed": {"items": []}}
CAREER = {"homebrew": TABLES, "awards": [{"points": 5, "date": "2027-01-31", "spent": SPENT}]}
SAMPLES = [json.loads(path.read_bytes()) for path in sorted((RESOURCES / "samples").glob("*.json"))]
CAMPAIGN = {"format": "tangent-campaign", "version": 1, "budget": 175, "limits": {"rank": 11}}
HOUSE_RULES = CAMPAIGN | {
    "id": "rim",
    "name": "The Rim",
    "pitch": "Salvage, and debts.",
    "limits": {"ability": 4, "dr": 20, "strike": 15, "damage": 30, "tech_level": 4, "item_cr": 25},
    "banned": ["feature.quick", "item-kind.field"],
    "only": ["species.human", "type.synthetic"],
    "approved": ["item.hull-cutter"],
    "prices": {"feature.steady": 5, "item.knife": 9},
    "numbers": {"ability_bp": 6, "step_points": 4, "health_base": 25, "discount": 2, "light_rests": 2},
    "damage_system": "action",
    "packs": [TABLES],
}
ADA = plain(id="ada", name="Ada", abilities={"strength": 5}, items=[{"id": "knife"}], health=2)
SHOT = {
    "attacker": {"ability": 2, "rank": 6, "bonus": 0, "size": "large"},
    "weapon": {"dice": "2d8+1", "type": "piercing", "kind": "ballistic", "penetration": 1},
    "attack": {"action": 1, "range": "short", "burst": 3, "aim": 0, "sneak_dice": "2d6", "called": "head"},
    "target": {"defense": 5, "armor": {"head": 4}, "toughness": 1, "field": {"dr": 2, "ap": 50}},
}
BLOW = {"damage": "2d6+3", "type": "cold"}


def written(character):
    return json.loads(dump_character(character))


def folio():
    gun = {"name": "Gull", "skill": "Ballistic", "range": ["200 ft"], "effect": ["2d8"], "ap": 2, "tl": 3}
    persona = (
        {"char-name": "Ada", "char-species": "Human", "starting-cp": 150, "attr-agility": 2, "health": 35}
        | {"features": [{"name": "Quick", "cp": 3}, {"name": "Steady", "category": "Species Bonus"}]}
        | {"attacks": [{"name": "Knife", "damage": "1d4"}], "gear": [{"name": "Rope", "qty": 2}]}
        | {"weapons": [gun], "augmentations": [{"name": "Odd Knee", "location": ["Left Leg"], "cr": 9}]}
        | {"skill-combat-melee-rank": 3}
    )
    element = {
        "type": "Persona",
        "personaData": persona,
        "fields": {"gear": '["Yoyo"]'},
        "content": "<p>Hi</p>",
    }
    return [persona, {"type": "TangentStoryElement", "element": element}]


def owners():
    armed = HOUND | {"items": [{"id": "knife"}], "parts": [{"name": "Horn", "bp": 2}]}
    automaton = FIGHTER | {"processor": "basic-processor", "skills": {"piloting": 2}, "passengers": 1}
    return [*map(written, (handler(FENRIS), handler(armed, 2), ace(MULE), ace(automaton)))]


def keys_in(node, path=""):
    if isinstance(node, list):
        return {key for each in node for key in keys_in(each, path)}
    if isinstance(node, dict):
        return {path}.union(*(keys_in(each, f"{path}.{key}") for key, each in node.items()))
    return {path}


def with_effects():
    """Characters who each carry a copy of a core entry. Between them, the copies use every key."""
    seen, found = set(), []
    for table in ("features", "invocations", "items", "augmentations"):
        entries = [
            entry.model_dump(mode="json", by_alias=True, exclude_defaults=True)
            for entry in getattr(CORE.book, table).values()
        ]
        while keys_in(entry := max(entries, key=lambda each: len(keys_in(each) - seen))) - seen:
            seen |= keys_in(entry)
            taken = {"brew": 6} if table == "invocations" else [{"id": "brew"}]
            found.append(SAMPLES[1] | {table: taken, "homebrew": {table: [entry | {"id": "brew"}]}})
    return found


def reviewed():
    campaign = parse_campaign(json.dumps(HOUSE_RULES).encode(), "rim")
    now = evaluate(ADA, campaign)
    finding = next(each for each in now.findings if each.code == "ability-max")
    campaign = accepting(now, campaign.deciding(decision_on(now, finding, True, "Fine")), "Welcome")
    campaign = remarking(ADA, campaign, lines_of(now)[-1], veto=True, comment="Not this")
    award = given_award("g1", ADA, 5, "2026-03-01", "Raid", 2, (TakenItem(id="knife", quantity=2),))
    return replace(campaign.giving("g1", [award]), edition=campaign.edition.model_copy(update={"revised": 9}))


def encounters():
    beast = {"tier": 2, "form": "predator", "chassis": "biological", "size": "large", "story": {}}
    (rex,) = evaluate(handler(HOUND)).companions
    party = [{"character": SAMPLES[1]}, {"character": written(handler(HOUND)), "companion": rex.key}]
    foes = [gunner("Pirate", 2) | {"attack": RIFLE}, deadeye("Ace"), {"npc": beast}]
    sides = [
        {"name": "Party", "fighters": [*party, gunner("Ann", features=[{"id": "steady"}])], "caught": 3},
        {"name": "Foes", "fighters": foes, "fire": "spread", "bursts": True},
    ]
    ready = {"format": "tangent-encounter", "version": 1, "name": "The dock", "sides": sides}
    fight = roll_initiative(Fight(parse_encounter(json.dumps(ready).encode(), ""), CORE), Rolls(seed=1))
    volley = Volley(["Ann.1"], ["Pirate.1"], attack_with(RIFLE))
    fight = fire(fight, volley, Rolls({"strike": 19, "defense": 2}, seed=1)).fight
    fight = act(fight, ["Pirate.2"], lambda now, _: add_condition(now, "stunned", 2), Rolls(seed=1))
    small = ready | {"sides": [{"name": n, "fighters": [{"npc": GUNNER, "count": 2}]} for n in "AB"]}
    return [small, ready, json.loads(dump_encounter(next_turn(fight, Rolls(seed=1)).encounter))]


_GOOD = {
    "character": lambda: [sample | more for sample in SAMPLES for more in ({}, CAREER)],
    "companions": owners,
    "effects": with_effects,
    "folio": folio,
    "campaign": lambda: [CAMPAIGN | {"banned": ["feature.quick"], "packs": [TABLES]}],
    "house rules": lambda: [HOUSE_RULES, json.loads(dump_campaign(reviewed()))],
    "reply": lambda: [json.loads(dump_reply(Reply("ada", "Ada", 10, reviewed())))],
    "pack": lambda: [PACK],
    "encounter": encounters,
    "scenario": lambda: [
        SHOT,
        {"system": "force-blocked", "attack": {"damage": 5}, "target": {"armor": {"pfb": 6, "soak": 3}}},
        {"system": "zones-and-stress", "attack": BLOW, "target": {"defense": 13, "typed_dr": {"cold": 2}}},
        {"system": "action", "attack": BLOW, "target": {"toughness": 7, "resistances": {"disruption": 2}}},
    ],
}
KINDS = list(_GOOD)
COMMANDS = {
    "campaign": ("show", "brewed.json", "--campaign"),
    "house rules": ("show", "ada.json", "--campaign"),
    "reply": ("import", "ada.json"),
    "pack": ("pack", "check"),
    "encounter": ("encounter",),
    "scenario": ("odds",),
}


@cache
def good(kind):
    return _GOOD[kind]()
