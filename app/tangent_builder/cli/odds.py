"""`tangent odds`: the exact odds of one attack."""

from pathlib import Path
from typing import Annotated

import typer

from tangent_builder.combat.odds.exact import odds_of
from tangent_builder.combat.resolution.scenario import Scenario, ScenarioError, ScenarioPart
from tangent_builder.combat.resolution.strike import Strike
from tangent_builder.damage_systems import borrowed
from tangent_builder.dice.distribution import Distribution
from tangent_builder.exchange.files import FileProblem
from tangent_builder.exchange.scenario_file import read_scenario
from tangent_builder.rulebook.damage_system_names import OWN
from tangent_builder.rulebook.packs import core_rulebook

from .odds_text import print_borrowed, print_odds
from .options import AsJson
from .terminal import print_json

ScenarioFile = Annotated[
    Path, typer.Argument(metavar="SCENARIO", readable=False, help="A JSON file that describes one attack.")
]


def odds(file: ScenarioFile, as_json: AsJson = False) -> None:
    """Work out the exact odds of an attack."""

    system, scenario = read_scenario(file)
    try:
        if isinstance(scenario, Scenario):
            _print_attack(scenario, as_json)
        else:
            _print_borrowed(system, scenario, as_json)
    except ScenarioError as error:
        raise FileProblem(file, str(error)) from None


def _print_attack(scenario: Scenario, as_json: bool) -> None:

    strike = Strike(core_rulebook(), scenario)
    found = odds_of(strike, strike.guard())
    if as_json:
        print_json(_document(OWN, found.hit, found.damage, {}) | {"critical": found.critical})
    else:
        print_odds(strike, found)


def _print_borrowed(system_id: str, scenario: ScenarioPart, as_json: bool) -> None:

    system = borrowed(system_id)
    if as_json:
        found = system.odds(scenario)
        print_json(_document(system_id, found.hit, found.damage, dict(found.events)))
    else:
        print_borrowed(system, scenario)


def _document(system: str, hit: float, damage: Distribution, events: dict[str, float]) -> dict[str, object]:
    chances = {0: 0.0} | dict(damage.items())
    return {"system": system, "hit": hit, "mean": damage.mean, "damage": chances, "events": events}
