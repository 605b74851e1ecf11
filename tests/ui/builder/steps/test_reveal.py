"""Each kind of finding leads to a control that can be seen and used."""

from dataclasses import replace

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QAbstractButton, QAbstractItemView, QApplication, QComboBox, QSpinBox, QWidget

from tangent_builder.campaign.campaign import core_campaign
from tangent_builder.character.model import Character
from tangent_builder.rules import evaluate
from tangent_builder.ui.builder.step_list import STEPS
from tests.support import features, plain

CAMPAIGN = replace(core_campaign(), bans=frozenset({"origin.urban", "feature.aptitude", "skill.stealth"}))
TROUBLED = plain(
    species="dar",
    faction="alien",
    occupation="soldier",
    picks={
        "species": {"caste": "Cook", "choices": {"gone": "x"}},
        "faction": {"skills": ["gone"]},
        "occupation": {"skills": ["stealth"]},
    },
    abilities={"strength": 9, "agility": -1, "wisdom": -9, "luck": 1, "charisma": 1},
    non_abilities=["charisma", "charisma", "luck"],
    checks={"reflex": -1},
    vitality=20,
    size="huge",
    second_origin="urban",
    archetype="gone",
    companions=[
        {"name": "Rex"},
        {
            "name": "Odd",
            "x": 1,
            "design": {},
            "build": {
                "form": "gone",
                "size": "huge",
                "abilities": {"strength": 9, "luck": 1},
                "vitality": -1,
                "skills": {"gone": 1, "stealth": 30},
                "features": features("gone", "aptitude", "companion"),
                "parts": [{"id": "gone"}, {"name": "Ink", "bp": 1}, {"id": "fragile"}, {"id": "venom"}],
                "items": [{"id": "gone"}, {"name": "Hat", "custom": {}}],
            },
        },
        {"kind": "vehicle", "design": {"skills": {"gone": 1}}},
        {
            "kind": "vehicle",
            "design": {
                "size": "tiny",
                "frame": "gone",
                "tech_level": 9,
                "weapons": ["gone", "nova-cannon", "rotor"],
                "refits": [{"id": "gone"}, {"id": "integrated", "part": "ecm"}],
                "processor": "basic-logic",
                "skills": {"gone": 1, "piloting": 99, "stealth": -1},
            },
        },
    ],
    specializations={"melee": {"Knives": 2}, "gone": {"x": 1}},
    health=-1,
    traits=[{"id": "gone", "from": "origin"}, {"id": "background", "from": "occupation", "choice": "scout"}],
    features=features("gone", "aptitude", "weapon-focus", ("evasiveness", "gone"), *[("contacts", "a")] * 2),
    disadvantages=[{"id": "lost-sense", "bp": 6}, {"id": "poor", "bp": 4}, {"id": "minority", "bp": 99}],
    skills={
        "origin": {"ballistic": 30},
        "occupation": {"diplomacy": 1, "attune": 1},
        "species": {"melee": 1},
        "bp": {"gone": 1, "stealth": 9, "melee": -1},
    },
)
CHARACTERS = (TROUBLED, Character(), plain(species="dar", origin="gone", key_ability="strength", health=20))
OWN_STEPS = [step.id for step in STEPS if step.id != "review"]


def findings_of(character, step):
    return [finding for finding in evaluate(character, CAMPAIGN).findings if finding.step == step]


def test_the_cases_hold_every_kind_of_finding_that_a_step_can_have():
    found = {f.code for character in CHARACTERS for step in OWN_STEPS for f in findings_of(character, step)}
    assert found >= {
        *("unknown-id", "not-offered", "incomplete", "unused", "banned", "prerequisite", "gm-approval"),
        *("duplicate", "advice", "ability-max", "out-of-range", "vitality-max", "disadvantage-max"),
        *("pool-overspent", "pool-skill", "rank-cap", "high-rank", "health-max"),
    }


@pytest.mark.parametrize("step", OWN_STEPS)
@pytest.mark.trial
def test_every_finding_focuses_a_control(open_step, step):
    for character in CHARACTERS:
        page = open_step(step, character, CAMPAIGN)
        for finding in findings_of(character, step):
            page.setFocus()
            page.reveal(finding)
            control = QApplication.focusWidget()
            searches_picks = finding.place[:2] == ("picks", "technology") and control is page.picks.search
            kinds = QAbstractButton | QAbstractItemView | QComboBox | QSpinBox
            assert searches_picks or isinstance(control, kinds), finding
            assert control.isVisible() and control.isEnabled(), finding
            if step == "skills" and finding.subject and control is page.table:
                assert page.model.skill_at(control.currentIndex()).id == finding.subject
        assert page.editor.undo_stack.count() == 0


def test_a_missing_choice_focuses_its_field(open_step):
    page = open_step("features", features=features("weapon-focus", ("aptitude", "force")))
    findings = page.editor.evaluation.findings
    page.reveal(next(f for f in findings if (f.code, f.subject) == ("incomplete", "aptitude")))
    assert QApplication.focusWidget().accessibleName() == "Skill 2"


@pytest.mark.parametrize("step", OWN_STEPS)
@pytest.mark.trial
def test_every_control_has_a_name_and_the_page_fits(open_step, step):
    page = open_step(step, TROUBLED, CAMPAIGN)
    stops = [
        widget
        for widget in page.findChildren(QWidget)
        if widget.isVisible() and widget.focusPolicy() & Qt.FocusPolicy.TabFocus and not widget.focusProxy()
    ]
    assert stops and [widget for widget in stops if not widget.accessibleName()] == []
    assert (page.width(), page.height()) == (780, 560)


def test_what_was_given_back_with_an_award_leads_to_a_control_though_it_is_gone(editing):
    bought = {
        "abilities": {"agility": 1},
        "checks": {"reflex": 1},
        "vitality": 1,
        "health": 1,
        "extra_tech_levels": 1,
        "skills": {"bp": {"melee": 1}},
        "specializations": {"melee": {"Knives": 1}},
        "invocations": {"force-missile": 1},
        "special_abilities": {"Farsight": 1},
        "features": features("dodge"),
        "traits": [{"id": "background", "from": "occupation", "choice": "scout"}],
        "augmentations": [{"id": "deadmans-switch"}],
    }
    builder = editing(plain(**bought, awards=[{"points": 1}])).screen
    nothing = {key: getattr(Character(), key) for key in bought}
    builder.editor.apply("Give it all back", lambda build: build.model_copy(update=nothing))
    sold = [finding for finding in builder.editor.evaluation.findings if "given back" in finding.message]
    assert {finding.place[0] for finding in sold} == set(bought)
    for finding in sold:
        builder.rail.steps.setFocus()
        builder.follow(finding)
        control = QApplication.focusWidget()
        assert builder.page.isAncestorOf(control) and control.isVisible() and control.isEnabled(), finding
