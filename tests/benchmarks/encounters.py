"""`tangent encounter`, as a whole process."""

import json
from pathlib import Path
from tempfile import TemporaryDirectory

from tangent_builder.bundled import RESOURCES

from .commands import ONE_MODEL
from .measure import Group, Row, python, tangent


def rows():
    samples = sorted((RESOURCES / "samples").glob("*.json"))[:5]
    party = [{"character": json.loads(each.read_text(encoding="utf-8"))} for each in samples]
    with TemporaryDirectory() as folder:
        for tier in (3, 4, 5):
            pirate = {
                "tier": tier,
                "role": "ranged-dps",
                "species": "human",
                "items": [{"id": "medium-rifle"}],
            }
            foes = [
                {"name": "Pirate", "count": 6, "npc": pirate},
                {
                    "name": "Boss",
                    "npc": {"tier": tier + 2, "role": "brute", "grade": "boss", "species": "human"},
                },
                {"name": "Robot", "npc": {"tier": tier + 1, "role": "tank", "chassis": "synthetic"}},
            ]
            sides = [{"name": "Party", "fighters": party}, {"name": "Pirates", "fighters": foes}]
            path = Path(folder, f"{tier}.json")
            path.write_text(json.dumps({"format": "tangent-encounter", "version": 1, "sides": sides}))
            yield Row(
                f"pirates of tier {tier}", tangent("encounter", path, "--json"), python("-c", ONE_MODEL)
            )


FORECAST = Group(
    "`tangent encounter`, 5 against 8, to 2 points", "pydantic and one model", rows, runs=5, at_most=20
)
