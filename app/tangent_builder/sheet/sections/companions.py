"""A block of about half a page for each companion and vehicle, with boxes for its damage."""

from collections.abc import Iterable, Iterator

from reportlab.platypus import Flowable

from tangent_builder.play.character_in_play import CharacterInPlay
from tangent_builder.play.companions import companion_in_play
from tangent_builder.reports.companions import design_facts, headline, speeds, trained_skills
from tangent_builder.reports.describe import Fact
from tangent_builder.reports.held import held_text, situational_bonuses
from tangent_builder.rulebook.item_text import item_lines
from tangent_builder.rules import Evaluation
from tangent_builder.rules.companions.evaluated import EvaluatedCompanion
from tangent_builder.rules.stats.attacks.listing import defenses
from tangent_builder.sheet.layout.boxes import Box, Ticks, tile, tiles
from tangent_builder.sheet.layout.columns import Columns, section
from tangent_builder.sheet.layout.fillers import FreshPageFor
from tangent_builder.sheet.layout.rows import THICK, Row
from tangent_builder.sheet.layout.text import FIGURE, LARGE, SMALL, TABLE, Text, bold
from tangent_builder.sheet.words import bonuses, shortened
from tangent_builder.text import joined

from .attacks import attack_rows
from .description import paragraphs
from .tracks import track_rows

_TITLE_LETTERS = 24
_MOST_SPEEDS = 3


def unbuilt_companions(evaluation: Evaluation) -> Iterator[Flowable]:
    unbuilt = [each.taken for each in evaluation.companions if not each.evaluation]
    if lines := [
        line
        for each in unbuilt
        for line in paragraphs(f"{each.name.strip() or 'Unnamed'} ({each.kind})", each.notes)
    ]:
        yield section("Companions and vehicles", lines)


def companions(evaluation: Evaluation, in_play: CharacterInPlay | None = None) -> Iterator[Flowable]:
    for each in evaluation.companions:
        if each.evaluation:
            playing = companion_in_play(in_play, each.key) if in_play else None
            # A block is kept on one page, so that it can be cut out.
            yield FreshPageFor([_block(each, each.evaluation, playing)])
            yield _block(each, each.evaluation, playing)


def _block(companion: EvaluatedCompanion, rested: Evaluation, in_play: CharacterInPlay | None) -> Columns:
    shown, taken = in_play.current if in_play else rested, companion.taken
    attacks = attack_rows(shown.attacks) if shown.attacks else []
    if attacks:
        attacks[-1].spaceAfter = 5
    facts = [
        Text(TABLE, bold(label), f"  {text}", after=2) for label, text in _facts(companion, shown) if text
    ]
    rows = [
        *_scores(shown),
        _fighting(shown),
        *track_rows(shown, in_play),
        *attacks,
        Columns(facts, 2, after=6),
        *(_failures(shown) if companion.design else ()),
        *_notes(companion, shown),
    ]
    return section(shortened(taken.title, _TITLE_LETTERS), rows, hint=headline(companion))


def _scores(evaluation: Evaluation) -> Iterator[Row]:
    """A piloted vehicle has no abilities worth a row."""
    book, shown = evaluation.book, evaluation.profile.stat_keys()
    cards = [
        Box(
            Text(SMALL.centered, ability.name.upper()),
            Text(LARGE.centered, evaluation.stat(f"ability.{ability.id}").signed),
            *(
                Text(TABLE.centered, f"{check.name} ", bold(evaluation.stat(f"check.{check.id}").signed))
                for check in book.checks.values()
                if check.ability == ability.id
            ),
        )
        for ability in book.abilities.values()
        if f"ability.{ability.id}" in shown
    ]
    if len(cards) > 1:
        yield tiles(*cards, after=4)


def _fighting(evaluation: Evaluation) -> Row:
    stat, book = evaluation.stat, evaluation.book
    if evaluation.rules.is_vehicle:
        own = [
            tile("Armor DR", f"{stat('dr').number:,}", FIGURE),
            tile("Handling", stat("handling").signed, FIGURE),
        ]
    else:
        armor = stat(f"armor.{book.fighting.usual_location}")
        own = [tile(armor.name, armor.text, FIGURE), tile("Toughness", stat("toughness").text, FIGURE)]
    fastest = sorted(speeds(evaluation), key=lambda each: -each.number)[:_MOST_SPEEDS]
    return tiles(
        tile("Initiative", stat("initiative").signed, FIGURE),
        tile("Defense", bonuses(defenses(evaluation.profile)), FIGURE, THICK),
        *own,
        *(tile(speed.name, f"{speed.number:,} ft", FIGURE) for speed in fastest),
        after=5,
    )


def _facts(companion: EvaluatedCompanion, evaluation: Evaluation) -> Iterator[Fact]:
    if len(companion.taken.title) > _TITLE_LETTERS:
        yield "Name", companion.taken.title
    checks = [
        evaluation.stat(key)
        for key in ("check.might", "check.reflex")
        if companion.design and not companion.design.processor
    ]
    yield (
        "Rolls" if checks else "Skills",
        ", ".join(f"{each.name} {each.signed}" for each in (*trained_skills(evaluation), *checks)),
    )
    slowest = sorted(speeds(evaluation), key=lambda each: -each.number)[_MOST_SPEEDS:]
    yield "Other speeds", ", ".join(f"{each.name} {each.number:,} ft" for each in slowest)
    if design := companion.design:
        yield "Defense", evaluation.stat("defense").formula
        yield from design_facts(design)
    else:
        yield from _of_creature(evaluation)
    for bonus, modifier in situational_bonuses(evaluation):
        yield bonus, joined(modifier.when, f"from {modifier.label}")
    yield from (
        (each.name, f"{each.text}.") for each in evaluation.extras if each.kind in ("option", "stance")
    )


def _of_creature(evaluation: Evaluation) -> Iterator[Fact]:
    for stack in evaluation.profile.stacks:
        if stack.first.kind != "item" and not (stack.first.entry.weapon and not stack.first.entry.summary):
            yield stack.label, held_text(evaluation, stack) or "A custom part."
    for owned in evaluation.build.possessions:
        count = f"×{owned.taken.quantity}" if owned.taken.quantity != 1 else ""
        yield owned.label, joined(count, "equipped" if owned.equipped else "carried", *item_lines(owned.item))


def _notes(companion: EvaluatedCompanion, evaluation: Evaluation) -> Iterator[Text]:
    """What the player wrote on its custom parts and its items, and on itself."""
    taken = companion.taken
    written = [
        (part.name.strip() or "Part", part.notes) for part in (taken.build.parts if taken.build else ())
    ]
    written += [(owned.label, owned.taken.notes) for owned in evaluation.build.possessions]
    for label, notes in (*written, ("Notes", taken.notes)):
        yield from paragraphs(label, notes) if notes.strip() else ()


def _failures(evaluation: Evaluation) -> Iterable[Flowable]:
    table = evaluation.book.vehicle_numbers.failures
    entries = [
        Row(
            [Ticks(1, 7), Text(SMALL, bold(f"{roll} {each.name}"), f"  {each.summary}")],
            [8, None],
            top=True,
            pad=0.5,
        )
        for roll, each in enumerate(table, 1)
    ]
    hint = f"Roll d{len(table)} on a critical hit, and on falling to half Structure"
    return [Text(TABLE, bold("Failures"), f"  {hint}", after=1), Columns(entries, 2, after=3)]
