"""pydantic's errors, in the words of a person who edits a file."""

from pydantic_core import ErrorDetails

_PLAIN = {
    "missing": "is missing",
    "extra_forbidden": "is not a known key",
    "int_type": "should be a whole number",
    "int_parsing": "should be a whole number",
    "int_from_float": "should be a whole number",
    "bool_type": "should be true or false",
    "bool_parsing": "should be true or false",
    "string_type": "should be text in quotes",
    "dict_type": "should be a table in { }",
    "model_type": "should be a table in { }",
    "tuple_type": "should be a list in [ ]",
}


def cause_of(error: ErrorDetails) -> str:
    if error["type"] == "string_pattern_mismatch":
        is_dice = "[dD]" in error["ctx"]["pattern"]
        return "should be dice, such as 2d6+1" if is_dice else "should be lower case, such as void-sense"
    if (
        error["type"] in ("too_short", "too_long")
        and (sizes := error["ctx"]).get("actual_length") is not None
    ):
        bound = (
            f"at least {sizes['min_length']}" if "min_length" in sizes else f"at most {sizes['max_length']}"
        )
        return f"should have {bound} items, not {sizes['actual_length']}"
    said = error["msg"].removeprefix("Value error, ").removeprefix("Input ").removesuffix(".")
    return _PLAIN.get(error["type"], said[:1].lower() + said[1:])


def place_of(error: ErrorDetails) -> tuple[str | int, ...]:
    """pydantic names each branch of a union in the place; a person knows only the keys."""
    return tuple(part for part in error["loc"] if not _is_type_name(part))


def _is_type_name(part: str | int) -> bool:
    return isinstance(part, str) and (part in ("str", "int", "bool", "constrained-str") or "[" in part)
