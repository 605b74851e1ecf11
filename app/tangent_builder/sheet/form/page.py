"""The form's page: an attack by the character above, a blow at the character below."""

from collections.abc import Iterator, Mapping, Sequence

from reportlab.platypus import Flowable

from tangent_builder.sheet.layout.boxes import Box as Frame
from tangent_builder.sheet.layout.columns import GUTTER, Columns, section
from tangent_builder.sheet.layout.fillers import RestOfPage
from tangent_builder.sheet.layout.rows import HAIRLINE, THICK, THIN, Row
from tangent_builder.sheet.layout.text import SMALL, TABLE, Text

from .answers import attack_answers, blow_answers, example_dice, starts
from .boxes import FormInput, attack_boxes, blow_boxes, dice_boxes
from .model import Model
from .script import NUMBERS, TRIGGER
from .widgets import Button, EntryField, Hidden, Result, ScreenNote, widget_for

_SIDE = 40
_PANEL = 168
_NO_SCRIPT = (
    "This viewer cannot calculate: the answers here do not follow what you type. "
    "Open the sheet in Firefox or Chrome."
)
_LAYERS = {"blow": "Blow", "score": "Defense score", "field": "Force field", "plate": "Armor"}
_ATTACK_STEPS = {
    "casting": "Casting",
    "strike": "Strike",
    "against": "Against",
    **_LAYERS,
    "sneak": "Sneak attack",
    "extra": "Burst, blast",
    "tough": "Toughness",
}
_BLOW_STEPS = {**_LAYERS, "sneak": "Sneak, burst", "tough": "Toughness"}


def form_page(model: Model) -> Iterator[Flowable]:
    if model.attacks:
        yield _attack_block(model)
    yield _blow_block(model)
    yield Row([Columns([Hidden(NUMBERS, "Numbers"), Hidden(TRIGGER, "Results")])])
    yield RestOfPage()


class _Block:
    def __init__(self, name: str, boxes: Sequence[FormInput], answers: Mapping[str, str]) -> None:
        self.name, self.boxes, self.answers = name, {box.key: box for box in boxes}, answers

    def line(self, title: str, **widths: float | None) -> Row:
        widths = {key: width for key, width in widths.items() if key in self.boxes}
        cells = [
            _labelled(_caption(self.boxes[key]), widget_for(self.name, self.boxes[key])) for key in widths
        ]
        spare = [] if None in widths.values() else [None]
        return _line(title, [*cells, *spare], [*widths.values(), *spare])

    def result(self, key: str, tip: str, size: int = 9) -> Result:
        return Result(f"{self.name}_is_{key}", tip, self.answers.get(key, ""), size)

    def answer(self) -> Row:
        notice = ScreenNote(f"{self.name}_notice", "Notice", _NO_SCRIPT)
        answer = Frame(self.result("answer", "Answer", 13), weight=THICK, pad=4)
        return Row([Columns([Row([notice], after=1), answer])], after=4)

    def beside_steps(self, panel: Sequence[Flowable], steps: Mapping[str, str]) -> Row:
        widths = (70, None, 42)
        header = Row([Text(SMALL, "Step"), None, Text(SMALL, "Total")], widths, under=THIN)
        rows = [
            Row(
                [
                    Text(TABLE.bold, label),
                    self.result(f"{key}_how", label),
                    self.result(f"{key}_left", f"Total after {label}"),
                ],
                widths,
                least=17,
                under=HAIRLINE,
            )
            for key, label in steps.items()
        ]
        return Row([Columns(rows, header=header), Columns(panel)], [None, _PANEL], gap=GUTTER, top=True)


def _caption(box: FormInput) -> str:
    """Some viewers show that a box is a list only once it is clicked."""
    return f"{box.label} ▾" if box.options else box.label


def _labelled(label: str, *widgets: Flowable) -> Columns:
    return Columns([Text(SMALL, label), *widgets])


def _line(title: str, cells: Sequence[Flowable | None], widths: Sequence[float | None]) -> Row:
    side = _labelled("\u00a0", Row([Text(TABLE.bold, title)], least=15))
    return Row([side, *cells], [_SIDE, *widths], gap=6, top=True, after=4)


def _attack_block(model: Model) -> Flowable:
    boxes = attack_boxes(model)
    typed = example_dice(model, starts(boxes))
    block = _Block("attack", boxes, attack_answers(model, starts(boxes), typed))
    dice = [
        _labelled(
            label,
            EntryField(f"attack_die_{name}", label, str(typed.get(name, ""))),
            block.result(f"{name}_needs", f"What to roll for the {label}", 7),
        )
        for name, label in dice_boxes(model).items()
    ]
    roll = _labelled("\u00a0", Button("press_roll", "Roll the dice", "Roll"))
    panel = [
        Frame(Text(SMALL, "CHANCE TO HIT"), block.result("chance", "Chance to hit", 20), pad=4),
        Row([_labelled("An ordinary hit", block.result("summary", "An ordinary hit", 8))], pad=4),
        Text(
            SMALL,
            "Leave Defense empty if the target does not defend; against a power with a save, type its bonus "
            "there. Type each roll as the total of its dice "
            "alone; of two rolls, type the one that you keep. Attacks are numbered as under Mean damage.",
        ),
    ]
    steps = {
        key: label for key, label in _ATTACK_STEPS.items() if key != "casting" or key in dice_boxes(model)
    }
    rows = [
        block.line("Attack", which=None, action=48, range=90, burst=56, called=78),
        block.line("How", option=None, stance=None, spray=54, blast=48, charge=54),
        block.line("Edge", bonus=56, aim=56, sneak=56, roll=None, flanking=48, high_ground=48, surprise=48),
        block.line(
            "Target",
            defense=56,
            armor=46,
            field_dr=46,
            field_ap=46,
            toughness=46,
            size=None,
            evasive=48,
            prone=30,
        ),
        _line("Dice", [*dice, roll], [*(None if name == "weapon" else 50 for name in dice_boxes(model)), 36]),
        block.answer(),
        block.beside_steps(panel, steps),
    ]
    return section(
        "You attack", rows, hint="A live form in a viewer that runs scripts; elsewhere, an example"
    )


def _blow_block(model: Model) -> Flowable:
    boxes = blow_boxes(model)
    block = _Block("blow", boxes, blow_answers(model, starts(boxes)))
    widths = (None, 50, 50)
    pools = [
        Row(
            [
                Text(TABLE.bold, box.label),
                widget_for("blow", box),
                block.result(f"{box.key}_after", f"{box.label} after the blow"),
            ],
            widths,
            gap=6,
            pad=1.5,
        )
        for box in boxes
        if box.key in ("ap", "temporary", "vitality", "health")
    ]
    take = Button("press_take", "Copy After to Now", "Take the blow")
    panel = [
        Row([None, Text(SMALL, "Now"), Text(SMALL, "After")], widths, gap=6),
        *pools,
        Row([Text(SMALL, "Copies After to Now"), take], [None, 76], pad=3),
    ]
    rows = [
        block.line(
            "Blow",
            amount=62,
            type=None,
            penetration=56,
            location=None,
            added=56,
            nonlethal=44,
            direct=54,
            melee=28,
        ),
        block.line("You", defended=92, stance=None, evasive=44, cover=80, source=78, resisted=64),
        block.answer(),
        block.beside_steps(panel, _BLOW_STEPS),
    ]
    return section("You are hit", rows, hint="Through your own field, armor and Toughness")
