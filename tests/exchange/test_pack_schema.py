import json

import pytest
from jsonschema import Draft202012Validator

from tangent_builder.exchange.pack_schema import pack_schema
from tangent_builder.rulebook.packs import CORE
from tangent_builder.rulebook.schema.pack import HOMEBREW_TABLES
from tests.brews import DOCS, EXAMPLE, knack

PUBLISHED = json.loads((DOCS / "pack.schema.json").read_text(encoding="utf-8"))
HEAD = {"format": "tangent-pack", "version": 1}


def test_the_published_schema_is_current():
    assert pack_schema() == PUBLISHED, "Run: tangent pack schema > docs/pack.schema.json"
    Draft202012Validator.check_schema(PUBLISHED)


def test_the_example_and_the_core_entries_fit_it():
    validator, seen = Draft202012Validator(PUBLISHED), set()
    validator.validate(json.loads(EXAMPLE.read_bytes()))
    for path in CORE.glob("*.json"):
        tables = {
            key: table for key, table in json.loads(path.read_bytes()).items() if key in HOMEBREW_TABLES
        }
        validator.validate(HEAD | tables)
        seen |= tables.keys()
    assert seen == HOMEBREW_TABLES.keys()


@pytest.mark.parametrize(
    "tables", [{"features": [knack(bp=10**6)]}, {"features": [knack(cost=1)]}, {"numbers": {}}]
)
def test_it_refuses_what_is_out_of_bounds_or_unknown(tables):
    assert not Draft202012Validator(PUBLISHED).is_valid(HEAD | tables)


@pytest.mark.parametrize(("pace", "fits"), [("run", True), ("Run Fast", False)])
def test_a_table_by_id_takes_no_other_key(pace, fits):
    pack = HEAD | {"features": [knack(paces={pace: "3/2"})]}
    assert Draft202012Validator(PUBLISHED).is_valid(pack) == fits


def test_a_key_has_its_meaning_even_if_it_is_inherited():
    records = PUBLISHED["$defs"]
    assert records["Effect"]["properties"]["times"]["description"] == "Multiplies a speed."
    assert records["Item"]["properties"]["steady"]["description"] == "Taken off recoil."
