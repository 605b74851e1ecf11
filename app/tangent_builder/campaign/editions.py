"""Telling an older copy of a campaign from a newer one, and a GM's own from somebody else's."""

import time
from typing import Annotated, Self
from uuid import uuid4

from pydantic import BeforeValidator, Field

from tangent_builder.character.model import Line, no_boolean
from tangent_builder.rulebook.schema.base import Record

Moment = Annotated[int, Field(ge=0, lt=2**53), BeforeValidator(no_boolean)]
"""Milliseconds since 1970. Those that are compared come from one GM's clock."""


def now_after(earlier: int) -> int:
    """Later than that, even if the clock has been put back."""
    return max(time.time_ns() // 1_000_000, earlier + 1)


class Received(Record):
    """What a library has imported of a campaign."""

    rules: Moment = 0
    handout: Moment = 0
    """This and `rules` are the `revised` of the file that they came in."""
    replies: dict[Line, Moment] = Field(default_factory=dict)
    """By character, when the last one was written."""


class Edition(Record):
    editor: Line = ""
    """A random id of the library that last changed the campaign."""
    revised: Moment = 0
    own: Line = ""
    """The id that this library signs with. Like `received`, it is never handed out."""
    received: Received | None = None

    def edited(self) -> Self:
        own = self.own or str(uuid4())
        return self.model_copy(update={"editor": own, "own": own, "revised": now_after(self.revised)})

    def handed_out(self) -> "Edition":
        return Edition(editor=self.editor, revised=self.revised)
