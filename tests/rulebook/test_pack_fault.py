import pytest

from tangent_builder.rulebook.packs import core_rulebook
from tangent_builder.rulebook.rulebook import PackError
from tangent_builder.rulebook.validation import vetted
from tangent_builder.rulebook.validation.reading import pack_of

KNACK = "feature.knack"


@pytest.mark.parametrize(
    ("keys", "entry", "place", "refs", "text"),
    [
        ({"bp": "x"}, KNACK, ("bp",), (), 'Feature "knack": bp should be a whole number.'),
        ({"id": 3}, "", ("features", 0, "id"), (), "features[0]: id should be text in quotes."),
        ({"name": " "}, KNACK, ("name",), (), 'Feature "knack": name is empty.'),
        (
            {"effects": [{"to": "karma", "add": 1000}]},
            KNACK,
            ("effects", 0, "add"),
            (),
            'Feature "knack": effects[0].add should be from -999 to 999.',
        ),
        (
            {"grants": [{"entry": "feature.gone"}]},
            KNACK,
            ("grants", 0, "entry"),
            ("feature.gone",),
            'Feature "knack": it refers to "feature.gone", which no pack defines.',
        ),
        (
            {"requires": [{"has": KNACK}]},
            "",
            (),
            (KNACK, KNACK),
            "Prerequisites run in a circle: feature.knack -> feature.knack.",
        ),
    ],
)
def test_a_fault_gives_its_entry_place_and_references_beside_its_text(keys, entry, place, refs, text):
    body = {"features": [{"id": "knack", "name": "Knack", "category": "combat"} | keys]}
    with pytest.raises(PackError) as refusal:
        vetted(core_rulebook(), [pack_of(body)])
    (fault,) = refusal.value.faults
    assert (fault.entry, fault.place, fault.refs, str(refusal.value)) == (entry, place, refs, text)
