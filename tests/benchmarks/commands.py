"""Whole processes of the `tangent` command."""

import json
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.support import case_path

from .crowd import write_crowd
from .measure import Group, Row, python, tangent

ONE_MODEL = "import pydantic\nclass Model(pydantic.BaseModel):\n    number: int"


def colossal_rows():
    with TemporaryDirectory() as folder:

        def odds(dice, size, target, burst):
            path = Path(folder, f"{dice}-{size}-{target}.json")
            scenario = {
                "attacker": {"ability": 4, "rank": 20, "size": size},
                "weapon": {"dice": dice, "type": "piercing", "kind": "ballistic"},
                "attack": {"burst": burst},
                "target": {"defense": 5, "armor": 4, "toughness": 1, "size": target},
            }
            path.write_text(json.dumps(scenario))
            return tangent("odds", path, "--json")

        plain = odds("2d8", "medium", "medium", 1)
        for dice, target in [
            (dice, target) for dice in ("2d8", "6d8") for target in ("Medium", "Mega Colossal")
        ]:
            yield Row(f"{dice} at a {target} target", odds(dice, "Mega Colossal", target, 100), plain)


def start_rows():
    yield Row("one character file", tangent("check", case_path("soldier")), python("-c", ONE_MODEL))


def crowd_rows(count, beside):
    """`beside` is a smaller count, or None for a Python that defines one model."""
    with TemporaryDirectory() as folder:

        def check(count):
            return tangent("check", write_crowd(Path(folder, str(count)), count), wall=True, exits_with=1)

        below = check(beside) if beside else python("-c", ONE_MODEL, wall=True)
        yield Row(f"{count:,} files", check(count), below)


COLOSSAL = Group(
    "`tangent odds`, Mega Colossal burst of 100", "A plain attack", colossal_rows, runs=5, at_most=5
)
ONE = Group("`tangent check`, one file", "pydantic and one model", start_rows, runs=9, at_most=2.5)
THOUSAND = Group(
    "`tangent check`, 1,000 files, by the clock",
    "pydantic and one model",
    lambda: crowd_rows(1_000, None),
    runs=5,
    at_most=15,
)
SCALING = Group(
    "`tangent check`, 10,000 files, by the clock",
    "1,000 files",
    lambda: crowd_rows(10_000, 1_000),
    runs=3,
    at_most=10,
)
