"""What is wrong with a draft, in the labels of its form and the names of entries."""

from pydantic import ValidationError

from tangent_builder.rulebook.pack_fault import PackFault
from tangent_builder.rulebook.places import Place, path_text
from tangent_builder.rulebook.rulebook import Rulebook
from tangent_builder.rulebook.schema.base import Ref, id_of
from tangent_builder.rulebook.schema.mechanics import CHOICE
from tangent_builder.rulebook.schema.wording import cause_of, place_of
from tangent_builder.ui.kit.form import Form, input_at

NO_CHOICE = "A rule names what was chosen, but the player makes no choice of that kind."


def invalid_text(error: ValidationError, form: Form) -> str:
    first = error.errors()[0]
    match place := place_of(first):
        case ("traits", int(index), *_):
            return f'The trait "{form.value()["traits"][index]["name"] or index + 1}" is unfinished.'
    return f"{_label(form, place)}: This {cause_of(first)}."


def fault_text(fault: PackFault, book: Rulebook, ref: Ref, form: Form) -> str:
    """`form` is that of the entry `ref`. An edit to it can also put another entry at fault."""
    if any(id_of(each) == CHOICE for each in fault.refs):
        return NO_CHOICE
    names = [book.name(each) for each in fault.refs]
    if fault.kind == "circle":
        return f"{fault.cause}: {' → '.join(names)}."
    if not fault.entry:
        return str(fault)
    cause = {
        "value": f"This {fault.cause}",
        "clause": fault.cause[:1].upper() + fault.cause[1:],
        "undefined": f'This names "{", ".join(names)}", which is not in the game or in this pack',
    }[fault.kind]
    return f"{_label(form, fault.place) if fault.entry == ref else book.name(fault.entry)}: {cause}."


def _label(form: Form, place: Place) -> str:
    """The key of the file, for a value that has no field."""
    return input_at(form, place).name or path_text(place)
