import json

import pytest

from tangent_builder.campaign.campaign import core_campaign
from tangent_builder.exchange.campaign_file import read_campaign
from tangent_builder.exchange.files import FileProblem
from tangent_builder.rules import evaluate
from tests.support import case, codes


@pytest.fixture
def campaign(tmp_path):
    def read(**keys):
        path = tmp_path / "rim.json"
        path.write_text(json.dumps({"format": "tangent-campaign", "version": 1} | keys))
        return read_campaign(path)

    return read


def test_what_is_left_out_is_the_core_game(campaign):
    assert campaign() == core_campaign()
    limits = campaign(limits={"ability": 5}).limits
    assert (limits.ability, limits.health) == (5, 60)


def test_a_budget_of_nothing_is_a_budget(campaign):
    assert campaign(budget=0).budget == 0


@pytest.mark.parametrize(
    ("keys", "verdict"),
    [({}, "needs-approval"), ({"strict": True}, "illegal"), ({"limits": {"ability": 5}}, "legal")],
)
def test_the_campaign_decides_on_strength_5(campaign, keys, verdict):
    assert evaluate(case("ability-5"), campaign(**keys)).verdict == verdict


@pytest.mark.parametrize("ref", ["feature.quick", "species.human", "skill.melee", "trait.strategic"])
def test_a_banned_entry_is_a_finding(campaign, ref):
    assert codes(evaluate(case("soldier"), campaign(banned=[ref]))) == ["banned"]


@pytest.mark.parametrize(
    ("keys", "cause"),
    [
        ({"budgit": 175}, '"budgit" is not a known key. Did you mean "budget"'),
        ({"zzz": 1}, "The keys are id, name, pitch"),
        ({"limits": {"ranks": 9}}, '"limits.ranks" .* Did you mean "rank"'),
        ({"limits": {"rank": -1}}, "limits.rank should be 0 or more"),
        ({"banned": ["feature.quik"]}, r'banned\[0\]: "feature.quik" .* Did you mean "feature.quick"'),
        ({"banned": ["Human"]}, 'Did you mean "species.human"'),
        ({"banned": ["ability.strength"]}, "not an entry that can be banned"),
        ({"banned": "feature.quick"}, "banned should be a list"),
        ({"budget": None}, "budget should be a whole number"),
        ({"budget": -1}, "budget should be greater than or equal to 0"),
        ({"strict": "very"}, "strict should be true or false"),
        ({"version": 2}, "Upgrade"),
        ({"format": "tangent-character"}, "not a Tangent campaign file"),
    ],
)
def test_a_mistake_is_refused_with_the_way_out(campaign, keys, cause):
    with pytest.raises(FileProblem, match=rf"rim\.json: .*{cause}"):
        campaign(**keys)
