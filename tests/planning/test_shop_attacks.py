import pytest

from tangent_builder.campaign.campaign import core_campaign
from tangent_builder.exchange.samples import ready_made
from tangent_builder.planning.kit import kit_items
from tangent_builder.planning.kit_slots import kit_slots
from tangent_builder.planning.shop import attack_with, take
from tangent_builder.rules import evaluate


@pytest.fixture(params=[0, 4])
def bare(request):
    return evaluate(ready_made()[request.param].model_copy(update={"items": ()}), core_campaign())


def test_a_weapon_on_the_shelf_has_the_numbers_that_it_has_once_taken(bare):
    for item in bare.book.items.values():
        if item.weapon and not item.innate:
            shown, after = attack_with(bare, item), bare.of(take(bare, item)(bare.character))
            real = next(each for each in after.attacks if each.name == shown.name)
            assert shown.name.startswith(item.name)
            assert (shown.actions, shown.damage_text) == (real.actions, real.damage_text), item.name


def test_each_thing_of_the_kit_is_in_one_slot(bare):
    missing = kit_items(bare)
    slotted = [item.id for slot in kit_slots(bare, missing) for item in slot.suggested]
    assert missing and sorted(slotted) == sorted(item.id for item in missing)
