"""`tangent sheet`: the printable PDF."""

from enum import StrEnum
from typing import Annotated

import typer

from tangent_builder.exchange.destinations import check_destination
from tangent_builder.exchange.files import write_bytes
from tangent_builder.exchange.kinds import FileKind
from tangent_builder.exchange.readings import read_character
from tangent_builder.rulebook.damage_system_names import SYSTEMS, not_a_system
from tangent_builder.sheet.contents import SheetContents
from tangent_builder.sheet.render import render_sheet

from .options import (
    AsOf,
    CampaignFile,
    CharacterFile,
    OutputFile,
    campaign_from,
    evaluate_as_of,
    refuse_to_overwrite,
)
from .terminal import fail, say


class Paper(StrEnum):
    LETTER = "letter"
    A4 = "a4"


class LayoutName(StrEnum):
    FULL = "full"
    TABLE = "table"


def sheet(
    file: CharacterFile,
    output: OutputFile,
    campaign: CampaignFile = None,
    paper: Annotated[Paper, typer.Option(case_sensitive=False, help="The size of the pages.")] = Paper.LETTER,
    layout: Annotated[
        LayoutName,
        typer.Option(case_sensitive=False, help="Everything, or one leaf with what is used in play."),
    ] = LayoutName.FULL,
    cards: Annotated[bool, typer.Option("--cards", help="Add a card for each power, to cut out.")] = False,
    companions: Annotated[bool, typer.Option(help="Add a block for each companion and vehicle.")] = True,
    as_of: AsOf = None,
    system: Annotated[
        str, typer.Option(metavar="NAME", help=f"Add a page for a damage system: {', '.join(SYSTEMS)}.")
    ] = "",
) -> None:
    """Write the character sheet as a PDF, with the character attached."""
    refuse_to_overwrite(output, [file, campaign])
    if output.suffix.casefold() == ".json":
        fail(f"{output}: the sheet is a PDF. Give -o a name that ends in .pdf.")
    check_destination(output, FileKind.PDF)
    if system and system not in SYSTEMS:
        fail(f"--system: {not_a_system(system)}")
    evaluation = evaluate_as_of(file, read_character(file), campaign_from(campaign), as_of)

    contents = SheetContents(layout.value, cards, companions)
    write_bytes(output, render_sheet(evaluation, paper.value, system=system, contents=contents))
    if system and (ruled := evaluation.campaign.damage_system) not in ("", system):
        say(f'The campaign uses the damage system "{ruled}", so --system is not followed.')
    say(f"Wrote {output}: {evaluation.character.title}, {evaluation.handed_in.verdict.label.lower()}.")
