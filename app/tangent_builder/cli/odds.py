"""`tangent odds`: the exact odds of one attack."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from ..exchange.files import FileProblem
from ..rules.packs import core_rulebook
from .options import AsJson
from .terminal import print_json

if TYPE_CHECKING:
    from ..combat.scenario import Scenario

ScenarioFile = Annotated[
    Path, typer.Argument(metavar="SCENARIO", readable=False, help="A JSON file that describes one attack.")
]


def odds(file: ScenarioFile, as_json: AsJson = False) -> None:
    """Work out the exact odds of an attack."""
    from ..combat.scenario import ScenarioError
    from ..exchange.scenario_file import read_scenario

    try:
        _print_attack(read_scenario(file), as_json)
    except ScenarioError as error:
        raise FileProblem(file, str(error)) from None


def _print_attack(scenario: "Scenario", as_json: bool) -> None:
    from ..combat.exact import odds_of
    from ..combat.guard import Guard
    from ..combat.strike import Strike
    from .odds_text import print_odds

    strike = Strike(core_rulebook(), scenario)
    found = odds_of(strike, Guard(strike))
    if as_json:
        damage = {0: 0.0} | dict(found.damage.items())
        print_json({"hit": found.hit, "mean": found.mean, "critical": found.critical, "damage": damage})
    else:
        print_odds(strike, found)
