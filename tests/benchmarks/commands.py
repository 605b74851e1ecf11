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


def crowd_rows(count, beside, wall):
    """`beside` is a smaller count, or None for a Python that defines one model."""
    with TemporaryDirectory() as folder:

        def check(count):
            return tangent("check", write_crowd(Path(folder, str(count)), count), wall=wall, exits_with=1)

        below = check(beside) if beside else python("-c", ONE_MODEL, wall=wall)
        yield Row(f"{count:,} files, {'by the clock' if wall else 'processor time'}", check(count), below)


COLOSSAL = Group("Mega Colossal, 100-round burst", ("colossal", "plain"), colossal_rows, runs=5, at_most=5)
START = Group("tangent check", ("check", "pydantic"), start_rows, runs=9, at_most=2)
THOUSAND = Group("A batch", ("check", "pydantic"), lambda: crowd_rows(1_000, None, True), runs=5, at_most=10)
EFFORT = Group(
    "A batch, all workers together", ("check", "pydantic"), lambda: crowd_rows(1_000, None, False), runs=5
)
SCALING = Group(
    "Ten times the batch", ("10,000", "1,000"), lambda: crowd_rows(10_000, 1_000, True), runs=3, at_most=10
)
