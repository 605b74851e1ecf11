import pytest

from tangent_builder.dice.dice import Dice

LADDER = (20, 12, 10, 8, 6, 4, 3, 2, 1)


@pytest.mark.parametrize(
    ("typed", "read"),
    [
        ("2d6+4", "2d6+4"),
        ("2D6 + 1", "2d6+1"),
        ("d8", "1d8"),
        ("3", "3"),
        ("2d4+3d8", "2d4+3d8"),
        (" 1d6 - 2 + d6 + 1 ", "2d6-1"),
        ("1920d8", "1920d8"),
    ],
)
def test_ordinary_dice_are_read(typed, read):
    assert str(Dice.parse(typed)) == read


@pytest.mark.parametrize(
    ("typed", "why"),
    [
        ("0d6", "no dice"),
        ("2d", "like 2d6"),
        ("", "like 2d6"),
        ("2d6+", "like 2d6"),
        ("1 2", "like 2d6"),
        ("1000000d6", "1,000,000 dice"),
        ("60000d6+60000d8", "120,000 dice"),
        ("1d0", "sides"),
        ("1d5000", "sides"),
        ("2d6-1d4", "takes dice away"),
        ("9" * 5000, "at most 100"),
    ],
    ids=lambda value: value[:20],
)
def test_impossible_dice_are_refused_with_the_cause(typed, why):
    with pytest.raises(ValueError, match=why):
        Dice.parse(typed)


@pytest.mark.parametrize(
    ("dice", "steps", "stepped"),
    [("2d6+1", 1, "2d8+1"), ("1d12", 5, "1d20"), ("1d7", -1, "1d6"), ("1d2+1d3", -4, "2d1"), ("3", 1, "3")],
)
def test_dice_step_along_the_ladder_and_stop_at_its_ends(dice, steps, stepped):
    assert str(Dice.parse(dice).stepped(steps, LADDER)) == stepped
