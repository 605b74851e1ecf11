"""The characters that a desk gives awards and writes replies to."""

from contextlib import suppress

from tangent_builder.campaign.campaign import holder_id
from tangent_builder.character.model import Character
from tangent_builder.library.errors import LibraryError
from tangent_builder.library.gm.submission_queue import SubmissionQueue
from tangent_builder.library.store import Library
from tangent_builder.rules.approvals import holder


def recipients(library: Library, queue: SubmissionQueue) -> dict[str, Character]:
    """By id, in order of name: all that were handed in, and the library's own that are in the party."""
    found = []
    for guest in queue.notes.guests:
        with suppress(LibraryError):  # It has been deleted since.
            found.append(library.look_at(guest))
    found += [case.character for case in queue.cases.values() if case.character]
    return {holder_id(holder(each)): each for each in sorted(found, key=lambda each: each.title.casefold())}


def party_ids(queue: SubmissionQueue) -> set[str]:
    seated = (case.character for key, case in queue.cases.items() if key in queue.notes.party)
    return {holder_id(holder(each)) for each in seated if each} | queue.notes.guests
