"""`tangent show` with companions and vehicles."""

from tests.rules.companions.owners import HOUND, MULE

LISTED = [
    {"name": "Rex", "build": HOUND},
    {"name": "Mule", "kind": "vehicle", "design": MULE},
    {"name": "Idea", "kind": "vehicle"},
]


def test_json_lists_each_kind_with_its_numbers(tangent, write):
    found = tangent("show", write("owner.json", species="cyberform", companions=LISTED), "--json").json
    (rex,), (mule, idea) = found["companions"], found["vehicles"]
    assert (rex["name"], rex["budget"], rex["spent"], rex["stats"]["health"]) == ("Rex", 40, 40, 30)
    assert rex["attacks"][0]["damage"] == "1d6+6"
    assert [mule[key] for key in ("name", "cr", "mounts", "mounts_used")] == ["Mule", 32, 25, 16]
    assert (mule["stats"]["structure"], mule["stats"]["dr"]) == (250, 50)
    assert (idea["cr"], idea["stats"]) == (None, {})


def test_people_get_the_same_in_tables(tangent, write):
    text = " ".join(tangent("show", write("owner.json", species="cyberform", companions=LISTED)).out.split())
    for part in (
        "Predator Guardian, Medium, Biological, 40 of 40 BP",
        "16 of 25 mounts",
        "4 crew stations 4",
        "Idea Not built yet",
    ):
        assert part in text
