"""`tangent finish` and `tangent random`."""

from pathlib import Path
from typing import Annotated

import typer

from tangent_builder.campaign.campaign import Campaign
from tangent_builder.campaign.homebrew import carry
from tangent_builder.character.model import Character
from tangent_builder.exchange.readings import read_character
from tangent_builder.planning.finish import finish
from tangent_builder.planning.finish.generate import random_character
from tangent_builder.reports.diff import differences
from tangent_builder.rules import Evaluation, evaluate
from tangent_builder.text import did_you_mean

from .options import (
    CampaignFile,
    CharacterFile,
    Force,
    OutputFile,
    campaign_from,
    refuse_to_overwrite,
    write_character_to,
)
from .terminal import fail, say

Seed = Annotated[int, typer.Option(metavar="N", help="The same seed gives the same character.")]


def finish_file(
    file: CharacterFile,
    output: OutputFile,
    seed: Seed = 0,
    campaign: CampaignFile = None,
    force: Force = False,
) -> None:
    """Spend what is left to suit what is chosen, and keep every choice."""

    refuse_to_overwrite(output, [file, campaign])
    character, rules = read_character(file), campaign_from(campaign)
    finished = evaluate(carry(rules)(finish(character, rules, seed)), rules)
    _write(finished, output, force)
    for difference in differences(character, finished.record, finished.book):
        say(f"  {difference.section}: {difference}")


def random_file(
    seed: Seed,
    output: OutputFile,
    archetype: Annotated[
        str | None,
        typer.Option(metavar="ID", help="Build this archetype. What it is about may need approval."),
    ] = None,
    species: Annotated[str | None, typer.Option(metavar="ID", help="Be of this species.")] = None,
    campaign: CampaignFile = None,
    force: Force = False,
) -> None:
    """Make a whole character by chance."""

    refuse_to_overwrite(output, [campaign])
    rules = campaign_from(campaign)
    start = Character(
        archetype=_allowed(rules, "archetype", archetype), species=_allowed(rules, "species", species)
    )
    _write(evaluate(carry(rules)(random_character(seed, rules, start)), rules), output, force)


def _allowed(rules: Campaign, kind: str, word: str | None) -> str | None:
    if word is None:
        return None
    table = rules.book.tables[kind]
    if f"{kind}.{word}" in rules.banned:
        fail(f"--{kind}: the campaign bans {rules.book.name(f'{kind}.{word}')}.")
    if word not in table:
        allowed = [key for key in table if f"{kind}.{key}" not in rules.banned]
        fail(f'--{kind}: no {kind} has the id "{word}". {did_you_mean(word.casefold(), allowed, cutoff=0)}')
    return word


def _write(evaluation: Evaluation, output: Path, force: bool) -> None:
    if output.suffix.casefold() == ".pdf":
        fail(f"{output}: this writes a character file. Give -o a name that ends in .tangent.json.")
    write_character_to(output, evaluation.exported(), force=force)
    ledger = evaluation.ledger
    verdict = evaluation.verdict.label.lower()
    say(f"Wrote {output}: {evaluation.character.title}, {verdict}, {ledger.spent} of {ledger.budget} BP.")
