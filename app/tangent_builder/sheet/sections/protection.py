"""Initiative and defense, beside armor by location."""

from collections.abc import Iterator, Mapping

from reportlab.platypus import Flowable

from tangent_builder.play.character_in_play import BodyPartState, CharacterInPlay
from tangent_builder.rulebook.schema.combat import Location
from tangent_builder.rules import Evaluation
from tangent_builder.rules.stats.armor import active_field, layers
from tangent_builder.rules.stats.attacks.listing import defenses, parries
from tangent_builder.sheet.layout.boxes import tile, tiles
from tangent_builder.sheet.layout.columns import GUTTER, SECTION_GAP, section
from tangent_builder.sheet.layout.rows import HAIRLINE, THICK, THIN, Row
from tangent_builder.sheet.layout.text import BODY, HEADING, SMALL, TABLE, Text
from tangent_builder.sheet.words import bonuses, shortened, span
from tangent_builder.text import signed

_DEFENSE_WIDTH = 208
_LAYERS = ("outer", "inner", "body")
_MOST_LETTERS = 240
_WIDTHS = (48, 22, 25, 24, 24, 24, 28, None)


def protection(evaluation: Evaluation, in_play: CharacterInPlay | None = None) -> Iterator[Flowable]:
    cells = [_defense(evaluation), _armor(evaluation, in_play.parts if in_play else {})]
    yield Row(cells, [_DEFENSE_WIDTH, None], gap=GUTTER, top=True, after=SECTION_GAP)


def _defense(evaluation: Evaluation) -> Flowable:
    profile = evaluation.profile
    rows: list[Flowable] = [
        tiles(
            tile("Initiative", evaluation.stat("initiative").signed),
            tile("Defense", evaluation.stat("defense").signed, weight=THICK),
            tile("Toughness", evaluation.stat("toughness").text),
            after=2,
        ),
        _actions("Defenses in a round", defenses(profile)),
    ]
    if armed := parries(profile):
        rows.append(_actions("Armed, against melee", armed))
    if not active_field(profile):
        rows[-1].spaceAfter = 5
        rows.append(tiles(tile("Force field DR"), tile("Field AP"), tile("AP now")))
    return section("Defense", rows, hint="The defender wins ties")


def _actions(label: str, scores: tuple[int, ...]) -> Row:
    cells = [Text(TABLE, label), Text(HEADING.right, bonuses(scores))]
    return Row(cells, [84, None], least=14, under=HAIRLINE)


def _armor(evaluation: Evaluation, parts: Mapping[str, BodyPartState]) -> Flowable:
    locations = evaluation.book.combat.locations
    die = max(face for location in locations for face in location.faces)
    labels = (f"d{die}", "Called", *(kind.title() for kind in _LAYERS), "DR", "Wounds")
    header = Row(
        [Text(SMALL, "Location"), *(Text(SMALL.centered, label) for label in labels)], _WIDTHS, under=THIN
    )
    rows: list[Flowable] = [_location(evaluation, location, parts.get(location.id)) for location in locations]
    sources = dict.fromkeys(
        f"{layer.label} {layer.dr}"
        for location in locations
        for layer in layers(evaluation.profile, location.id)
    )
    if sources:
        rows.append(Row([Text(SMALL, shortened(", ".join(sources), _MOST_LETTERS))], pad=1))
    melee_die = evaluation.book.combat.melee_location_die
    hint = f"Uncalled hits strike the torso. Criticals roll d{die}, or d{melee_die} in melee."
    return section("Armor", rows, header=header, hint=hint)


def _location(evaluation: Evaluation, location: Location, part: BodyPartState | None) -> Row:
    found = layers(evaluation.profile, location.id)
    shares = [sum(layer.dr for layer in found if layer.kind == kind) for kind in _LAYERS]
    cells = [
        Text(BODY.bold, location.name),
        Text(TABLE.centered, span(location.faces)),
        Text(TABLE.centered, signed(location.called)),
        *(Text(TABLE.centered, str(share or "")) for share in shares),
        Text(HEADING.centered, evaluation.stat(f"armor.{location.id}").text),
        Text(TABLE.centered, _wound(part)) if part and (part.damage or not part.sound) else None,
    ]
    return Row(cells, _WIDTHS, least=13, under=HAIRLINE, dividers=(3, 4, 5, 6, 7))


def _wound(part: BodyPartState) -> str:
    return ", ".join(filter(None, (str(part.damage or ""), "" if part.sound else part.label.lower())))
