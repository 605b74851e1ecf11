import pytest

from tangent_builder.planning import shop
from tangent_builder.rules.preview import preview
from tests.support import judged


@pytest.mark.parametrize("items", [[], [{"id": "heavy-pistol"}, {"id": "armored-long-coat"}]])
def test_the_terms_shown_are_what_taking_an_item_earns(items):
    evaluation = judged(skills={"bp": {"ballistic": 1, "medicine": 1}}, items=items)
    for item in evaluation.book.items.values():
        if not item.innate and {"id": item.id} not in items:
            faults = preview(evaluation, shop.take(evaluation, item)).new_faults
            assert shop.terms(evaluation, item).severity == (faults[0].severity if faults else None), item.id


@pytest.mark.parametrize(("item", "quantities"), [("rations", [2]), ("smoke-grenade", [2]), ("axe", [1, 1])])
def test_only_gear_and_grenades_pile_up(item, quantities):
    evaluation = judged(items=[{"id": item}])
    after = shop.take(evaluation, evaluation.book.items[item])(evaluation.character)
    assert [taken.quantity for taken in after.items] == quantities
