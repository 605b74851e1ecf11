"""The encounter sheet: every fighter's key numbers and attacks, with boxes for its wounds."""

from collections.abc import Iterator, Sequence

from reportlab.platypus import Flowable, KeepTogether, Spacer

from tangent_builder.play.encounter.fight import Combatant, Fight
from tangent_builder.play.encounter.model import Entrant
from tangent_builder.play.supplies import Gauge
from tangent_builder.reports.npcs.stat_block import fighting_block, stat_block
from tangent_builder.rules import Evaluation, npc_of
from tangent_builder.sheet.layout.boxes import Box, Ticks
from tangent_builder.sheet.layout.columns import SECTION_GAP, Columns
from tangent_builder.sheet.layout.fillers import RestOfPage
from tangent_builder.sheet.layout.rows import HAIRLINE, Row, heading
from tangent_builder.sheet.layout.text import FIGURE, HEADING, LARGE, SMALL, TABLE, Text, bold
from tangent_builder.sheet.render import TITLE_LETTERS, Paper, printed
from tangent_builder.sheet.sections.description import paragraphs
from tangent_builder.sheet.words import shortened
from tangent_builder.text import counted, joined

from .parts import BOX, TIGHT, attack_line, figures, is_one_hit, pool_boxes, pool_title, pools_of

_ROUNDS = 20
_INITIATIVE_WIDTH, _NUMBER_WIDTH, _NOW_WIDTH = 30, 13, 21
_MOST_BOXES = {1: 60, 2: 30, 3: 20}
"""What fits a row, by how many pools share it."""
_FEWEST_BOXES = 10
_MINIONS_ACROSS = 15
_ROWS_TOGETHER = 20
_NAME_LETTERS = 30


def render_encounter(fight: Fight, paper: Paper = "letter") -> bytes:
    """As it stands: initiative that was rolled is filled in, and wounds are crossed off."""
    encounter = fight.encounter
    story: list[Flowable] = [_top(fight)]
    story += paragraphs("", encounter.notes, TABLE) if encounter.notes.strip() else []
    for place, side in enumerate(encounter.sides):
        story += _side(fight, place, [each for each in side.fighters if fight.members(each)])
    story.append(RestOfPage([Spacer(0, SECTION_GAP)]))
    pages = printed(story, shortened(encounter.title, TITLE_LETTERS), paper)
    pages.setSubject("Tangent encounter")
    return pages.pdf()


def _top(fight: Fight) -> Flowable:
    now = fight.saved.round
    stands = joined(
        f"Round {now}" if fight.encounter.fight else "Rounds",
        fight.acting and f"turn of {shortened(fight.name_of(fight.acting), _NAME_LETTERS)}",
    )
    rounds = Columns([Text(SMALL, stands, after=1), Ticks(_ROUNDS, crossed=now - 1)])
    return Row([Text(LARGE, fight.encounter.title), rounds], [None, 182], gap=10, top=True, after=6)


def _side(fight: Fight, place: int, entrants: Sequence[Entrant]) -> Iterator[Flowable]:
    name = fight.side_names[place]
    hint = (
        f"{counted(len(fight.on_side(place)), 'fighter')}. No condition or stance is counted in the numbers."
    )
    above: list[Flowable] = [heading(shortened(name, _NAME_LETTERS), hint)]
    above += [Text(TABLE, name, after=3)] if len(name) > _NAME_LETTERS else []
    for entrant in entrants:
        members = fight.members(entrant)
        first, *more = _wounds(members)
        yield KeepTogether([*above, _numbers(fight, entrant, members[0].now.evaluation), first])
        yield from more
        above = [Row([None], least=3, under=HAIRLINE, after=3)]
    yield Spacer(0, 8)


def _numbers(fight: Fight, entrant: Entrant, evaluation: Evaluation) -> Flowable:
    block = stat_block(evaluation) if npc_of(evaluation) else None
    defenses, saves, attacks = fighting_block(evaluation)
    about = block.headline if block else _about(fight, entrant, evaluation)
    lines: list[Flowable] = [
        Row([Text(HEADING, fight.name_of(entrant)), Text(TIGHT.right, about)], gap=8),
        figures(defenses),
        figures(saves),
        *map(attack_line, attacks),
    ]
    if block and block.features:
        lines.append(Text(TIGHT, bold("Has"), "  ", joined(*(each.label for each in block.features))))
    rolled = fight.saved.initiative.get(entrant.key)
    initiative = Box(
        Text(SMALL.centered, "INIT"), Text(FIGURE.centered, str(rolled[0]) if rolled else ""), pad=2
    )
    return Row([initiative, Columns(lines)], [_INITIATIVE_WIDTH, None], gap=6, top=True, after=2)


def _about(fight: Fight, entrant: Entrant, evaluation: Evaluation) -> str:
    if entrant.companion:
        kind = "Vehicle" if evaluation.rules.is_vehicle else "Companion"
        return f"{kind} of {fight.evaluation_of(entrant).character.title}"
    held, player = evaluation.build.backgrounds, evaluation.character.player.strip()
    names = [held[kind].name for kind in ("species", "occupation") if kind in held]
    return " · ".join([*names, *([f"played by {player}"] if player else [])])


def _wounds(members: Sequence[Combatant]) -> Iterator[Flowable]:
    """In lots that each fit a page."""
    pools = pools_of(members[0].now)
    most = _MOST_BOXES.get(len(pools), _FEWEST_BOXES)
    if is_one_hit(pools):
        header: Flowable = Text(TIGHT, "Drops at the first point of damage", after=1)
        rows: list[Flowable] = [
            *_minions(members),
            *(line for each in members for line in _state(each) if not each.down),
        ]
    else:
        header = _across("", [pool_title(pool, most) for pool in pools])
        rows = [
            Columns([_across(str(number) if members[1:] else "", cells), *_state(each)])
            for number, each in enumerate(members, 1)
            for cells in [[_pool(each, pool, most) for pool in pools]]
        ]
    for at in range(0, len(rows), _ROWS_TOGETHER):
        yield Columns(rows[at : at + _ROWS_TOGETHER], header=header, after=1)


def _across(number: str, cells: Sequence[Flowable]) -> Row:
    return Row([Text(TIGHT.bold, number), *cells], [_NUMBER_WIDTH + 2, *[None] * len(cells)], gap=1, pad=0.75)


def _pool(member: Combatant, full: Gauge, most: int) -> Flowable:
    """What is left, or a blank for it, then the boxes."""
    pool = member.now.pools.get(full.key, full._replace(now=0))
    left = Row([Text(TIGHT.bold.centered, str(pool.now) if pool.now < pool.full else "")], under=HAIRLINE)
    return Row([left, pool_boxes(pool, most)], [_NOW_WIDTH, None])


def _minions(members: Sequence[Combatant]) -> Iterator[Row]:
    cells: list[Flowable | None] = [
        Row(
            [Text(TIGHT.bold.right, str(number)), Ticks(1, BOX + 2, crossed=each.down)],
            [_NUMBER_WIDTH + 2, None],
        )
        for number, each in enumerate(members, 1)
    ]
    for at in range(0, len(cells), _MINIONS_ACROSS):
        row = cells[at : at + _MINIONS_ACROSS]
        yield Row([*row, *[None] * (_MINIONS_ACROSS - len(row))], gap=0, pad=1.5)


def _state(member: Combatant) -> Iterator[Row]:
    """What the boxes do not show."""
    now = member.now
    words = [
        *([] if now.alive else [now.life.value]),
        *(condition.label for condition in now.conditions),
        *now.stance_labels.values(),
        *(f"{name} out of order" for name in now.out_of_order.values()),
        *(f"{gun.name} {gun.now} of {gun.full}" for gun in now.ammunition.values() if gun.now < gun.full),
    ]
    if words:
        yield Row([None, Text(TIGHT, bold(f"{member.name}: "), "; ".join(words))], [_NUMBER_WIDTH, None])
