"""`tangent encounter`: how a fight of side against side will go."""

from pathlib import Path
from textwrap import wrap
from typing import Annotated

import typer

from tangent_builder.combat.resolution.scenario import ScenarioError
from tangent_builder.exchange.encounter_file import read_encounter
from tangent_builder.exchange.files import FileProblem
from tangent_builder.play.encounter.fight import Fight
from tangent_builder.play.encounter.forecast import Forecast, assumptions, caveats, forecast, verdict_of
from tangent_builder.play.encounter.problems import problems
from tangent_builder.text import percent

from .options import AsJson, CampaignFile, campaign_from
from .terminal import print_json, say, warn

EncounterFile = Annotated[Path, typer.Argument(metavar="FILE", readable=False, help="An encounter file.")]
Seed = Annotated[int, typer.Option("--seed", metavar="N", help="The same seed gives the same answer.")]
_WIDTH = 78


def encounter(
    file: EncounterFile, seed: Seed = 0, campaign: CampaignFile = None, as_json: AsJson = False
) -> None:
    """Simulate a fight of side against side."""
    fight = Fight(read_encounter(file), campaign_from(campaign))
    for problem in problems(fight):
        if problem.spoils:
            raise FileProblem(file, f"{problem.place}: {problem.message}")
        warn(f"{file}: {problem.place}: {problem.message}")
    try:
        found = forecast(fight, seed)
    except ScenarioError as error:
        raise FileProblem(file, str(error)) from None
    if not as_json:
        _print(fight, found)
        return
    wins = dict(zip(fight.side_names, found.wins, strict=True))
    down = {each.name: found.down[key] for key, each in fight.combatants.items()}
    print_json({"wins": wins, "margin": found.margin, "rounds": found.rounds, "down": down})


def _print(fight: Fight, found: Forecast) -> None:
    say(verdict_of(fight, found))
    for caveat in caveats(fight):
        say(caveat)
    for place, name in enumerate(fight.side_names):
        say("")
        say(f"{name}: wins {percent(found.wins[place], 0)}")
        for each in fight.on_side(place):
            say(f"  {percent(found.down[each.key], 0):>4} down  {each.name}")
    say("")
    if found.undecided:
        say(f"Undecided: {percent(found.undecided, 0)}")
    fights = f"{found.trials:,} simulated fights of {found.rounds:.1f} rounds on average"
    say(f"From {fights}. The margin is {100 * found.margin:.1f} points.")
    for assumption in assumptions(fight):
        for line in wrap(assumption, _WIDTH, initial_indent="- ", subsequent_indent="  "):
            say(line)
