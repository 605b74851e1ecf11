"""Who the character is: name, story, notes and the four backgrounds."""

import re

from tangent_builder.character.model import MAX_PORTRAIT, MAX_TEXT
from tangent_builder.text import counted

from .dialect import dialect
from .draft import FolioDraft
from .names import NameMatch, Names, stem
from .source import Source
from .wording import as_text, label_of

_CUSTOM_FIELD = {"id", "label", "value"}


def read_story(source: Source, draft: FolioDraft) -> None:
    draft.keys["name"] = source.line("char-name")
    told: set[str] = set()
    for field, labels in dialect().story.items():
        parts = []
        for key, label in labels.items():
            # The guided creator writes some answers twice.
            if (text := source.text(key)) and not (key in dialect().copies and text in told):
                parts.append(f"{label}: {text}" if label else text)
                told.add(text)
        draft.keys[field] = _fitted(draft, field, "\n".join(parts))
    notes = [
        "\n".join(filter(None, (note.text("title"), note.text("text"))))
        for note in source.entries("notes", "text")
    ]
    copies = {f"Backstory:\n{text}" for text in told}
    draft.keys["notes"] = "\n\n".join(note for note in notes if note not in copies)
    if source.left.get("current_hp") == source.left.get("current_health"):
        source.take("current_hp")
    for key in [key for key in source.left if key.startswith("current_") and source.left[key] == 0]:
        draft.log.keep(label_of(key), source.take(key))
    if isinstance(fields := source.left.get("customFields"), list):
        labelled = [each for each in fields if isinstance(each, dict) and each.keys() == _CUSTOM_FIELD]
        for each in labelled:
            draft.log.keep(as_text(each["label"]), each["value"])
        source.take("customFields")
        if others := [each for each in fields if each not in labelled]:
            source.left["customFields"] = others


def read_portrait(source: Source, draft: FolioDraft) -> None:
    """A link is kept as a note, and never followed."""
    if not str(source.left.get("imageUrl")).startswith("data:"):
        return
    picture = re.fullmatch(r"data:image/(?:png|jpeg);base64,([A-Za-z0-9+/=]+)", source.text("imageUrl"))
    if picture and len(picture[1]) <= MAX_PORTRAIT:
        draft.keys["portrait"] = picture[1]
    else:
        draft.log.tell("The picture is too large, or no JPEG or PNG. Choose a portrait.", guess=True)


def write_notes(draft: FolioDraft) -> None:
    kept = "\n".join(["From Folio:", *draft.log.kept]) if draft.log.kept else ""
    draft.keys["notes"] = _fitted(draft, "notes", "\n\n".join(filter(None, (draft.keys["notes"], kept))))


def _fitted(draft: FolioDraft, field: str, text: str) -> str:
    if len(text) > MAX_TEXT:
        draft.log.tell(
            f"The last {len(text) - MAX_TEXT:,} characters of the {field} pass the limit of {MAX_TEXT:,} "
            "and are left out. Keep the Folio file, which has them.",
            guess=True,
        )
    return text[:MAX_TEXT]


def read_backgrounds(source: Source, draft: FolioDraft) -> None:
    for kind, key in dialect().backgrounds.items():
        if isinstance(record := source.left.get(key), dict) and (named := record.get("name")):
            source.left[key] = named
        if not (name := source.line(key)):
            continue
        table = draft.book.backgrounds[kind]
        names = Names(table.values())
        own = {stem(each): table[known] for each, known in dialect().names.get(kind, {}).items()}
        if (
            match := NameMatch(own[stem(name)])
            if stem(name) in own
            else names.match(name) or names.leading(name)
        ):
            draft.matched(kind, name, match)
            draft.keys[kind] = match.entry.id
            if match.guessed:
                draft.log.keep(f"{kind} in Folio", name)
        else:
            points = sum(pool["points"] for pool in dialect().custom[kind].get("pools", ()))
            terms = (
                f" with {counted(points, 'rank')} for any skill"
                if points
                else " with no cost and no modifiers"
            )
            draft.keys[kind] = draft.invent(kind, name, terms)
