"""`tangent show` with companions and vehicles."""

import json

from typer.testing import CliRunner

from tangent_builder.cli.commands import app
from tests.rules.companions.owners import HOUND, MULE

LISTED = [
    {"name": "Rex", "build": HOUND},
    {"name": "Mule", "kind": "vehicle", "design": MULE},
    {"name": "Idea", "kind": "vehicle"},
]


def shown(tmp_path, *flags):
    path = tmp_path / "owner.tangent.json"
    path.write_text(
        json.dumps(
            {"format": "tangent-character", "version": 1, "species": "cyberform", "companions": LISTED}
        )
    )
    return CliRunner().invoke(app, ["show", str(path), *flags]).output


def test_json_lists_each_kind_with_its_numbers(tmp_path):
    found = json.loads(shown(tmp_path, "--json"))
    (rex,), (mule, idea) = found["companions"], found["vehicles"]
    assert (rex["name"], rex["budget"], rex["spent"], rex["stats"]["health"]) == ("Rex", 40, 40, 30)
    assert rex["attacks"][0]["damage"] == "1d6+6"
    assert [mule[key] for key in ("name", "cr", "mounts", "mounts_used")] == ["Mule", 32, 25, 16]
    assert (mule["stats"]["structure"], mule["stats"]["dr"]) == (250, 50)
    assert (idea["cr"], idea["stats"]) == (None, {})


def test_people_get_the_same_in_tables(tmp_path):
    text = " ".join(shown(tmp_path).split())
    for part in (
        "Predator Guardian, Medium, Biological, 40 of 40 BP",
        "16 of 25 mounts",
        "4 crew stations 4",
        "Idea Not built yet",
    ):
        assert part in text
