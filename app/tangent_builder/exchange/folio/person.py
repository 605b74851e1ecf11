"""Who the character is: name, story, notes and the four backgrounds."""

from tangent_builder.character.model import MAX_TEXT

from .dialect import dialect
from .draft import FolioDraft
from .names import Names
from .source import Source, is_blank


def read_story(source: Source, draft: FolioDraft) -> None:
    draft.keys["name"] = source.line("char-name")
    for field, labels in dialect().story.items():
        texts = [(label, source.text(key)) for key, label in labels.items()]
        parts = dict.fromkeys(f"{label}: {text}" if label else text for label, text in texts if text)
        draft.keys[field] = _fitted(draft, field, "\n".join(parts))
    draft.keys["notes"] = "\n\n".join(note.text("text") for note in source.entries("notes", "text"))
    if isinstance(tags := source.left.get("tags"), list) and all(isinstance(tag, str) for tag in tags):
        source.left["tags"] = ", ".join(tag for tag in tags if not is_blank(tag))


def write_notes(draft: FolioDraft) -> None:
    kept = "\n".join(["From Folio:", *draft.log.kept]) if draft.log.kept else ""
    draft.keys["notes"] = _fitted(draft, "notes", "\n\n".join(filter(None, (draft.keys["notes"], kept))))


def _fitted(draft: FolioDraft, field: str, text: str) -> str:
    if len(text) > MAX_TEXT:
        draft.log.tell(
            f"The last {len(text) - MAX_TEXT:,} characters of the {field} pass the limit of {MAX_TEXT:,} "
            "and are left out. Keep the Folio file, which has them."
        )
    return text[:MAX_TEXT]


def read_backgrounds(source: Source, draft: FolioDraft) -> None:
    for kind, key in dialect().backgrounds.items():
        if not (name := source.line(key)):
            continue
        names = Names(draft.book.backgrounds[kind].values())
        if match := names.match(name) or names.leading(name):
            draft.matched(kind, name, match)
            draft.keys[kind] = match.entry.id
            if match.guessed:
                draft.log.keep(kind.capitalize(), name)
        else:
            points = sum(pool["points"] for pool in dialect().custom[kind].get("pools", ()))
            terms = f" with {points} ranks for any skill" if points else " with no cost and no modifiers"
            draft.keys[kind] = draft.invent(kind, name, terms)
