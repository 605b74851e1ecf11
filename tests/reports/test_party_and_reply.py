import pytest

from tangent_builder.campaign.campaign import core_campaign
from tangent_builder.exchange.readings import read_character
from tangent_builder.reports.party import Party
from tangent_builder.reports.reply import lapsed, reply, tally
from tangent_builder.rules import evaluate
from tangent_builder.rules.approvals import decision_on
from tests.support import case_path, judged, plain


def ruled(character, campaign=None, **rulings):
    campaign = campaign or core_campaign()
    evaluation = evaluate(character, campaign)
    for finding in evaluation.findings:
        if ruling := rulings.get(finding.place[-1]):
            campaign = campaign.deciding(decision_on(evaluation, finding, *ruling))
    return evaluate(character, campaign)


def test_a_reply_sorts_what_must_change_from_what_is_settled():
    character = plain(
        name="Ada", abilities={"strength": 5, "agility": 5, "wisdom": 5}, skills={"bp": {"melee": 70}}
    )
    evaluation = ruled(character, strength=(False, "Too much."), agility=(True, ""))
    opening, fix, refused, waiting, approved, *_ = reply(evaluation).split("\n\n")
    # Human 10, fifteen ability points 75, and 70 ranks.
    assert opening == "Ada needs changes before play.\n155 of 150 BP spent."
    assert "Give back 5 BP" in fix
    assert refused.startswith("Refused, so please change or remove:\n- Strength")
    assert refused.endswith("\n  GM: Too much.")
    assert waiting.startswith("Not decided yet:\n- Wisdom")
    assert approved == "Approved:\n- Agility is bought to +5; the suggested maximum is +4."
    assert tally(evaluation).endswith("to fix, 1 refused, 1 to decide, 1 approved")


def test_a_reply_does_not_send_the_player_back_to_the_gm():
    evaluation = judged(abilities={"strength": -1})
    assert "ask your GM" in evaluation.faults[0].message
    assert "ask your GM" not in reply(evaluation)


def test_the_gm_is_told_the_numbers_of_a_custom_item():
    gun = {"name": "Old gun", "custom": {"kind": "weapon", "dice": "9d10", "type": "piercing"}}
    assert "- Old gun is a custom item: 9d10 piercing" in reply(judged(items=[gun]))


def test_only_the_approval_of_what_changed_lapses():
    before = ruled(plain(abilities={"strength": 5, "agility": 5}), strength=(True, ""), agility=(True, ""))
    after = evaluate(plain(abilities={"strength": 6, "agility": 5}, vitality=1), before.campaign)
    assert [decision.finding.split()[0] for decision in lapsed(before, after)] == ["Strength"]


def test_best_skills_go_by_total_and_need_a_rank():
    ranks = {"melee": 1, "medicine": 3, "stealth": 2, "bluff": 4, "insight": 5, "survival": 6, "barter": 7}
    (member,) = Party([judged(abilities={"agility": 4}, skills={"bp": ranks})]).members
    totals = {skill.name: skill.value for skill in member.best_skills}
    assert list(totals)[:3] == ["Barter", "Stealth", "Survival"]
    assert (len(totals), totals["Stealth"]) == (6, 2 + 4)
    assert "Acrobatics" not in totals


def test_a_skill_is_missing_only_if_nobody_has_a_rank():
    party = Party([judged(skills={"bp": {"medicine": 1}}), judged(skills={"bp": {"stealth": 1}})])
    missing = {name.rstrip("†") for names in party.missing_skills().values() for name in names}
    assert {"Melee", "Piloting"} <= missing
    assert not {"Medicine", "Stealth"} & missing


def test_the_highest_leads_unless_all_are_level():
    party = Party([judged(vitality=2), judged()])
    assert [party.leads(member, "vitality") for member in party.members] == [True, False]
    assert not any(party.leads(member, "health") for member in party.members)


def test_a_pool_has_a_column_only_if_someone_has_it():
    assert "structure" not in [column.key for column in Party([judged()]).columns]
    mixed = Party([judged(), judged(species="android")])
    assert ["structure" in member.stats for member in mixed.members] == [False, True]
    assert "structure" in [column.key for column in mixed.columns]


def cells(evaluation):
    party = Party([evaluation])
    return {column.title: party.members[0].cell(column) for column in party.columns}


def test_a_member_has_armor_field_attack_saves_speed_and_companions():
    items = [{"id": each} for each in ("armored-vest", "light-force-field", "medium-pistol", "knife")]
    ada = judged(
        abilities={"agility": 1, "wisdom": 2},
        skills={"bp": {"ballistic": 5}},
        items=items,
        companions=[{"name": "Rex"}],
    )
    shown = {title: text.rstrip("▲✗") for title, text in cells(ada).items()}
    # A check is 2 and twice its ability.
    expected = {"Armor": "10", "Field": "10", "Speed": "30", "Fort": "+2", "Reflex": "+4", "Will": "+6"}
    assert expected.items() <= shown.items()
    (member,) = Party([ada]).members
    assert member.attack_text.startswith("Medium Pistol +6, 2d6+6")
    assert member.companions_text.startswith("Rex")


def marked(evaluation):
    return {title: text[-1] for title, text in cells(evaluation).items() if text[-1] in "▲✗"}


def test_only_the_numbers_that_rest_on_an_open_or_refused_thing_are_marked():
    tough = plain(abilities={"stamina": 5})
    assert marked(evaluate(tough)) == {"Tough": "▲", "Fort": "▲"}
    assert marked(ruled(tough, stamina=(False, ""))) == {"Tough": "✗", "Fort": "✗"}
    assert not marked(ruled(tough, stamina=(True, "")))


def test_what_an_unconfirmed_award_bought_is_marked_and_so_is_a_fault_of_an_earlier_stage():
    award = {"points": 5, "spent": {"vitality": 1}}
    assert marked(judged(awards=[award])) == {"Vitality": "▲"}
    assert marked(judged(abilities={"stamina": 5}, awards=[award])).keys() == {"Vitality", "Tough", "Fort"}


@pytest.mark.parametrize(
    "path",
    sorted(case_path("soldier").parent.parent.glob("[cf]*/*.tangent.json")),
    ids=lambda path: path.name,
)
def test_any_faulty_character_can_be_in_the_party(path):
    evaluation = evaluate(read_character(path))
    (member,) = Party([evaluation]).members
    assert bool(member.caveat) == bool(evaluation.faults)
