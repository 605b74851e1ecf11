"""What the list and the details say about a species, origin, faction or occupation."""

from tangent_builder.character import edits
from tangent_builder.character.model import BackgroundKind
from tangent_builder.planning.obstacles import BANNED
from tangent_builder.planning.offers import is_playable
from tangent_builder.reports.describe import facts
from tangent_builder.rulebook.rulebook import Rulebook
from tangent_builder.rulebook.schema.backgrounds import Background, Faction, Species
from tangent_builder.rulebook.schema.base import Entry
from tangent_builder.rules import Evaluation
from tangent_builder.ui.kit.rows import RowLook
from tangent_builder.ui.shared.details import Details
from tangent_builder.ui.shared.editor import Editor


def group_of(book: Rulebook, entry: Background) -> str:
    if isinstance(entry, Species):
        return book.lineages[entry.lineage].name
    if isinstance(entry, Faction):
        return "Generic" if entry.generic else "Historical" if entry.historical else "Powers of the setting"
    return ""


def look_of(evaluation: Evaluation, kind: BackgroundKind, entry: Background) -> RowLook:
    held, price = evaluation.character.background(kind) == entry.id, ""
    if isinstance(entry, Species):
        price = f"{entry.bp} BP{', derived' if entry.bp_derived else ''}"
    if f"{kind}.{entry.id}" in evaluation.campaign.banned:
        return RowLook(price, f"✗ {BANNED}", dimmed=True, held=held)
    if not is_playable(evaluation.book, entry):
        return RowLook(price, "▲ Needs the GM's approval", "warn", held=held)
    return RowLook(price, held=held)


def details_of(editor: Editor, kind: BackgroundKind, entry: Background) -> Details:
    evaluation = editor.evaluation
    book = evaluation.book
    details = Details(entry.name, group_of(book, entry))
    details.text(entry.summary)
    if evaluation.character.background(kind) == entry.id:
        details.marked("✓", "good", f"This is your {kind}.")
        details.findings(finding for finding in evaluation.faults if finding.place == (kind,))
    elif editor.stage:
        details.marked("○", "muted", f"Your {kind} was set at creation, and can be changed only there.")
    else:
        old = evaluation.build.backgrounds.get(kind)
        heading = f"If you choose it in place of {old.name}" if old else "If you choose it"
        details.forecast(heading, editor.preview(edits.set_background(kind, entry.id)))
    details.facts(facts(book, entry), "What it gives")
    noted: list[Entry] = [entry, *entry.traits]
    if isinstance(entry, Species):
        body = book.species_types[entry.type]
        inborn = [book.perk(grant.entry) for grant in (*entry.grants, *body.grants)]
        details.facts(dict.fromkeys((perk.name, perk.summary) for perk in inborn), "Born with")
        noted += [body, book.lineages[entry.lineage], *inborn]
    details.notes(noted, entry.name)
    return details
