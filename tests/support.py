"""Characters for tests to start from."""

import shutil
from pathlib import Path

from tangent_builder.exchange.character_file import read_character
from tangent_builder.rules.character import Character
from tangent_builder.rules.evaluation import evaluate

CASES = Path(__file__).parent / "cases"
RELEASED, FAULTS = CASES / "released", CASES / "faults"


def install_released(name, home):
    """Makes a library that commit 3bea7ea wrote the one in use."""
    home.mkdir(parents=True, exist_ok=True)
    return shutil.copyfile(RELEASED / name, home / "library.sqlite")


def case_path(name):
    return CASES / "characters" / f"{name}.tangent.json"


def case(name):
    return read_character(case_path(name))


def plain(**keys):
    """A legal character with nothing bought, changed by the given keys of the character file."""
    base = {"species": "human", "origin": "urban", "faction": "planetary", "occupation": "merchant"}
    return Character.model_validate(base | keys)


def judged(**keys):
    return evaluate(plain(**keys))


def codes(evaluation):
    return sorted({finding.code for finding in evaluation.faults})


def features(*names):
    """Each name is an id, or an id and its choice."""
    return [{"id": name} if isinstance(name, str) else {"id": name[0], "choice": name[1]} for name in names]
