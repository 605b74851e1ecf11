"""What the list and the details say about a species, origin, faction or occupation."""

from tangent_builder.character import edits
from tangent_builder.character.model import BackgroundKind
from tangent_builder.planning.obstacles import BANNED
from tangent_builder.planning.offers import is_playable
from tangent_builder.reports.comparison import Candidate
from tangent_builder.reports.describe import facts
from tangent_builder.reports.strengths import good_for, strengths, weaknesses
from tangent_builder.rulebook.rulebook import Rulebook
from tangent_builder.rulebook.schema.backgrounds import Background, Faction, Species
from tangent_builder.rulebook.schema.base import Entry
from tangent_builder.rules import Evaluation
from tangent_builder.ui.kit.glyphs import Glyph, glyph
from tangent_builder.ui.kit.rows import RowLook
from tangent_builder.ui.shared.details import Details
from tangent_builder.ui.shared.editor import Editor

_LEADING = ("Born with", "Skill points", "Needs")


def group_of(book: Rulebook, entry: Background) -> str:
    if isinstance(entry, Species):
        return book.lineages[entry.lineage].name
    if isinstance(entry, Faction):
        return "Generic" if entry.generic else "Historical" if entry.historical else "Powers of the setting"
    return ""


def glyph_of(entry: Background) -> Glyph | None:
    if isinstance(entry, Species):
        return glyph("lineage", entry.lineage)
    return glyph("faction", entry.id) if isinstance(entry, Faction) else None


def chips_of(book: Rulebook, kind: BackgroundKind, entry: Background) -> tuple[str, ...]:
    return tuple(each.text for each in strengths(book, kind, entry.id))


def look_of(evaluation: Evaluation, kind: BackgroundKind, entry: Background) -> RowLook:
    price = f"{entry.bp} BP" if isinstance(entry, Species) else ""
    held, chips = evaluation.character.background(kind) == entry.id, chips_of(evaluation.book, kind, entry)
    if f"{kind}.{entry.id}" in evaluation.campaign.banned:
        return RowLook(price, f"✗ {BANNED}", dimmed=True, held=held, chips=chips)
    if not is_playable(evaluation.book, entry):
        return RowLook(price, "▲ Needs the GM's approval", "warn", held=held, chips=chips)
    return RowLook(price, held=held, chips=chips)


def _verdicts(book: Rulebook, kind: BackgroundKind, entry: Background) -> dict[str, str]:
    suited = (each.name.removeprefix("The ") for each in good_for(book, kind, entry.id))
    return {
        "Good for": ", ".join(suited) or "Any concept: it favors none",
        "Drawbacks": ", ".join(weaknesses(book, entry)),
    }


def candidate_of(editor: Editor, kind: BackgroundKind, key: str) -> Candidate:
    book = editor.evaluation.book
    entry = book.backgrounds[kind][key]
    told = {"What it is": entry.summary, **_verdicts(book, kind, entry), **dict(facts(book, entry))}
    figures = {"Cost": f"{entry.bp} BP"} if isinstance(entry, Species) else {}
    return Candidate(entry.name, editor.preview(edits.set_background(kind, key)), figures, told)


def details_of(editor: Editor, kind: BackgroundKind, entry: Background) -> Details:
    evaluation = editor.evaluation
    book, about = evaluation.book, [group_of(evaluation.book, entry)]
    noted: list[Entry] = [entry, *entry.traits]
    inborn = []
    if isinstance(entry, Species):
        body = book.species_types[entry.type]
        about += [body.name, f"{entry.bp} BP" + ", derived" * entry.bp_derived]
        inborn = [book.perk(grant.entry) for grant in (*entry.grants, *body.grants)]
        noted += [body, book.lineages[entry.lineage], *inborn]
    details, rules = Details(entry.name, " · ".join(filter(None, dict.fromkeys(about)))), facts(book, entry)
    details.text(entry.summary)
    details.chips(chips_of(book, kind, entry))
    leading = [*_verdicts(book, kind, entry).items(), *(each for each in rules if each[0] in _LEADING)]
    details.labelled(leading)
    if evaluation.character.background(kind) == entry.id:
        details.marked("✓", "good", f"This is your {kind}.")
        details.findings(finding for finding in evaluation.faults if finding.place == (kind,))
    elif editor.stage:
        details.marked("○", "muted", f"Your {kind} was set at creation, and can be changed only there.")
    else:
        old = evaluation.build.backgrounds.get(kind)
        heading = f"If you choose it in place of {old.name}" if old else "If you choose it"
        details.forecast(heading, editor.preview(edits.set_background(kind, entry.id)))
    if inborn:
        details.fold("What it is born with").facts(
            dict.fromkeys((each.name, each.summary) for each in inborn)
        )
    details.fold("All its rules").facts(rules)
    details.notes(noted, entry.name)
    return details
