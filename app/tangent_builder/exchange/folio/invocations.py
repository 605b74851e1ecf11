"""Finding an invocation. Folio has one name for some that the rules tell apart by their skill."""

from tangent_builder.rulebook.rulebook import Rulebook
from tangent_builder.rulebook.schema.powers import Invocation

from .names import NameMatch, Names, split_detail, stem
from .source import Source


def find_invocation(book: Rulebook, name: str, entry: Source) -> NameMatch[Invocation] | None:
    names = Names(book.invocations.values())
    if known := names.exact(name):
        return NameMatch(known)
    namesakes = [each for each in book.invocations.values() if stem(split_detail(each.name)[0]) == stem(name)]
    discipline = stem(str(entry.left.get("discipline")))
    for each in namesakes:
        if each.skill and stem(book.skills[each.skill].discipline or "") == discipline:
            return NameMatch(each)
    return NameMatch(namesakes[0], guessed=True) if namesakes else names.match(name)
