"""The forecast beside Prepare. A deadeye's every attack fells a foe, so initiative alone decides."""

import threading

from tangent_builder.ui.encounters.forecast import panel as panel_module
from tangent_builder.ui.encounters.forecast.panel import ForecastPanel
from tests.play.encounter.sides import deadeye, gunner
from tests.ui.combat.controls import figures, pick
from tests.ui.encounters.preparing import on_disk
from tests.ui.encounters.running import open_fight
from tests.ui.gm.gm import until

FIRST = {"initiative": 90}


def weigh(start, party, foes):
    player = open_fight(start(), party, foes)
    (panel,) = player.shown(ForecastPanel)
    until(player, panel.work.is_idle)
    return player, panel


def test_it_leads_with_a_sentence_and_gives_the_margin_the_risks_and_the_grid(start):
    _, panel = weigh(start, [deadeye("Ada", **FIRST)], [deadeye("Pirate", 2), gunner("Idler", items=[])])
    assert panel.sentence.text().startswith(
        "Party: wins 0% of the time, in about 1 round. Ada is most at risk"
    )
    assert figures(panel.wins, panel.losses) == ["0%", "1.0 of 1"]
    assert panel.method.text() == "From 2,500 simulated fights. Within 0.2 points, 19 times in 20."
    assert [each.name for each in panel.bars.chances] == ["Ada", "Pirate ×2", "Idler"]
    ours, theirs = (each.model() for each in panel.grid.tables)
    assert (ours.rowCount(), ours.columnCount(), theirs.rowCount()) == (1, 2, 2)
    assert int(ours.index(0, 0).data()) > 100


def test_old_figures_never_stand_for_a_new_fight(start, monkeypatch):
    player, panel = weigh(start, [deadeye("Ada", **FIRST)], [deadeye("Pirate")])
    gate, real = threading.Event(), panel_module.forecasts

    def held_up(fight):
        gate.wait(60)
        yield from real(fight)

    monkeypatch.setattr(panel_module, "forecasts", held_up)
    pick(player, "Foes: fire", "Spread")
    assert on_disk()[0].sides[1].fire == "spread"
    assert (panel.sentence.text(), figures(panel.wins), panel.bars.isEnabled()) == (
        "Working it out…",
        ["…"],
        False,
    )
    gate.set()
    until(player, panel.work.is_idle)
    assert figures(panel.wins) == ["100%"]
    assert "Foes: each picks a foe at random" in panel.assumptions.text()


def test_tuning_is_shown_before_it_is_applied_and_an_edit_withdraws_it(start):
    player, panel = weigh(start, [deadeye("Ada", actions=3, **FIRST)], [deadeye("Pirate")])
    for _ in range(2):
        panel.tuner.buttons["fair"].click()
        until(player, panel.tuner.work.is_idle)
        assert panel.tuner.change.text() == "Make it Pirate ×3."
        assert on_disk()[0].headcount == 2
        if on_disk()[0].sides[0].fire == "focused":
            pick(player, "Party: fire", "Spread")
            assert not panel.tuner.apply.isVisible()
    panel.tuner.apply.click()
    assert on_disk()[0].headcount == 4
    player.press("Ctrl+Z")
    assert on_disk()[0].headcount == 2


def test_one_who_is_down_already_is_not_said_to_be_at_risk(start):
    fallen = gunner("Bo") | {"state": {"health_lost": 50}}
    _, panel = weigh(start, [deadeye("Ada", **FIRST), fallen], [deadeye("Pirate")])
    assert panel.sentence.text().endswith("Nobody else is likely to go down.")
