"""An NPC's stat block, on the sheet that shows a character."""

from collections.abc import Container, Iterable, Iterator

from tangent_builder.campaign.campaign import Campaign
from tangent_builder.character.npc import Npc
from tangent_builder.reports.npcs.stat_block import BlockAttack, BlockLine, stat_block
from tangent_builder.rules import evaluate_npc
from tangent_builder.ui.shared.sheet.cells import Cell, CellSource, Section, Shape

from .listing import npc_glyph

_OVERRIDDEN = "Overridden."


def block_sections(npc: Npc, campaign: Campaign, editable: Container[str] = ()) -> Iterator[Section]:
    """A cell whose number is `editable` has that number's key as the subject of its source."""

    def cell(key: str, name: str, why: str, overridden: bool, *numbers: str) -> Cell:
        number = next((each for each in (key, *numbers) if each in editable), "")
        overridden &= bool(number)
        return Cell(
            key,
            name,
            source=CellSource("concept", subject=number) if number else None,
            tone="warn" if overridden else "",
            remark="\n".join(filter(None, (_OVERRIDDEN * overridden, why))),
        )

    def figures(lines: Iterable[BlockLine], shape: Shape) -> tuple[Cell, ...]:
        return tuple(
            cell(each.key, each.label, each.explanation, each.overridden)._replace(
                figure=each.text, shape=shape
            )
            for each in lines
        )

    def attack(each: BlockAttack) -> Cell:
        numbers = (f"attack.{each.key}.{number}" for number in ("strike", "save_cr"))
        return cell(each.key, each.name, each.explanation, each.overridden, *numbers)._replace(
            figure=each.strikes, facts=" · ".join(filter(None, (each.damage, each.range))), text=each.remarks
        )

    def words(lines: Iterable[BlockLine]) -> tuple[Cell, ...]:
        return tuple(Cell(each.key, each.label, text=each.text) for each in lines)

    block = stat_block(evaluate_npc(npc, campaign))
    sign = npc_glyph(npc, campaign.book)
    title = Cell(
        "name", block.name, shape="title", facts=block.headline, text=block.description, picture=sign
    )
    yield Section("title", "", (title,), wide=True)
    problems = tuple(Cell(f"problem.{at}", "", facts=text) for at, text in enumerate(block.problems))
    yield Section("problems", "Left out", problems, wide=True, tone="warn")
    yield Section("defenses", "Defenses", figures(block.pools, "tile") + figures(block.defenses, "pair"))
    yield Section("attacks", "Attacks", tuple(map(attack, block.attacks)))
    yield Section("abilities", "Abilities", figures(block.abilities, "tile") + figures(block.saves, "pair"))
    yield Section("skills", "Skills", figures(block.skills, "pair"))
    yield Section("features", "Features", words(block.features))
    gear = (Cell(each.key, each.label, note=each.text, remark=each.explanation) for each in block.gear)
    yield Section("gear", "Gear", tuple(gear))
    notes = (Cell("notes", "Notes", text=block.notes),) if block.notes else ()
    yield Section("story", "Story", words(block.story) + notes)
