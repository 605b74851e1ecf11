"""Whole processes of the `tangent` command."""

import json
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.support import case_path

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


COLOSSAL = Group("Mega Colossal, 100-round burst", ("colossal", "plain"), colossal_rows, runs=5, at_most=5)
START = Group("tangent check", ("check", "pydantic"), start_rows, runs=9)
