"""One thing that is wrong with a rule pack."""

from typing import Literal, NamedTuple

from .kind_names import kind_name
from .places import Place, path_text
from .schema.base import Ref, id_of, kind_of
from .schema.bounds import MAX_NAME


class PackFault(NamedTuple):
    """Its text is one sentence for whoever edits the file. A form words it from its parts."""

    cause: str
    entry: Ref = ""
    place: Place = ()
    """Within the entry. For an entry that has no id, it starts with the table and the position."""
    refs: tuple[Ref, ...] = ()
    """The references that it is about."""
    kind: Literal["value", "clause", "undefined", "circle"] = "value"
    """Only the cause of a "value" is said of the place, as "is empty" is. The others are whole clauses."""

    def __str__(self) -> str:
        if self.entry:
            subject, within = (
                f'{kind_name(kind_of(self.entry)).capitalize()} "{id_of(self.entry)[:MAX_NAME]}"',
                self.place,
            )
        else:
            subject, within = path_text(self.place[:2]), self.place[2:]
        if self.kind == "value":
            text = f"{subject}: {path_text(within)} {self.cause}" if within else f"{subject} {self.cause}"
        else:
            text = ": ".join(
                filter(None, (subject, self.cause, " -> ".join(self.refs) * (self.kind == "circle")))
            )
        # A line break in an author's text must not pass for the start of another fault.
        return " ".join(text.strip().splitlines()) + ("" if text.endswith((".", "?")) else ".")
