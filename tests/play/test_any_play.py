"""Whatever is done at the table, the state stays valid and can be saved."""

from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tangent_builder.combat.resolution.damage import Blow
from tangent_builder.dice.rolls import Rolls
from tangent_builder.play import (
    checks,
    conditions,
    essence,
    harm,
    healing,
    karma,
    rest,
    strikes,
    switches,
    uses,
)
from tangent_builder.play.character_in_play import CharacterInPlay
from tangent_builder.play.outcome import Refusal
from tangent_builder.play.state import MOST_LOGGED, PlayState
from tests.play.seats import CASTER, TROOPER, seat, then
from tests.support import features, judged

LUCKY = {"features": features("believer", "regeneration", "eidetic-memory"), "items": [{"id": "med-gel"}]}
BUILDS = [judged(**keys) for keys in (TROOPER, CASTER, LUCKY, {"species": "android"}, {"health": 6})]


def pick(options, n):
    options = list(options) or ["nothing"]
    return options[n % len(options)]


ACTIONS = [
    lambda t, n: harm.take_blow(
        t, Blow(n, pick(t.book.fighting.damage_types, n), pick(t.parts, n)), Rolls(seed=n)
    ),
    lambda t, n: harm.lose(t, n, pick(("lethal", "nonlethal", "shared"), n)),
    lambda t, n: harm.next_round(t, Rolls(seed=n)),
    lambda t, n: healing.heal(t, n, pick(("vitality", "health", "structure", "essence"), n)),
    lambda t, n: healing.replace_limb(t, pick(t.parts, n), pick(("bio", "synthetic", "regrown"), n // 6)),
    lambda t, n: healing.revive(t),
    lambda t, n: conditions.add_condition(t, pick(t.book.conditions, n), n % 3 or None, n % 4),
    lambda t, n: conditions.end_condition(t, n % 3),
    lambda t, n: switches.set_switch(t, pick((each.key for each in t.switches), n), n % 2),
    lambda t, n: checks.roll(t, checks.Attempt(pick(t.rollable, -n), n, i_got_this=n % 2), Rolls(seed=n)),
    lambda t, n: checks.reroll(t, Rolls(seed=n)),
    lambda t, n: strikes.attack(t, strikes.Shot(pick(t.attacks, n)), Rolls(seed=n)),
    lambda t, n: strikes.reload(t, pick(t.ammunition, n)),
    lambda t, n: essence.spend_essence(t, n),
    lambda t, n: karma.shake_it_off(t, n % 2),
    lambda t, n: karma.regain_karma(t, n),
    lambda t, n: uses.use(t, pick(t.uses, n), Rolls(seed=n)),
    lambda t, n: rest.fatigue_check(t, pick(t.book.paces, n), Rolls(seed=n)),
    lambda t, n: pick((rest.light_rest, rest.full_rest, rest.second_wind, rest.new_game, rest.end_fight), n)(
        t
    ),
]
STEPS = st.tuples(st.sampled_from(range(len(ACTIONS))), st.integers(-1, 45), st.integers(0, 40))


@pytest.mark.trial
@settings(derandomize=True, max_examples=80, deadline=None, database=None)
@given(st.sampled_from(range(len(BUILDS))), st.lists(STEPS, min_size=10, max_size=30))
def test_any_actions_and_changes_of_build_keep_a_valid_state(first, steps):
    table = CharacterInPlay(BUILDS[first])
    for action, number, rebuild in steps:
        before = table.state.model_dump_json()
        state = table.state
        with suppress(Refusal):
            state = ACTIONS[action](table, number).state
        assert table.state.model_dump_json() == before
        assert PlayState.model_validate_json(state.model_dump_json()) == state
        table = CharacterInPlay(BUILDS[-rebuild] if 0 < rebuild <= len(BUILDS) else table.evaluation, state)
        assert all(0 <= pool.now <= pool.full for pool in table.pools.values() if pool.key != "karma")
        assert table.current.verdict is table.evaluation.verdict
        assert table.current.ledger == table.evaluation.ledger


def test_the_log_keeps_the_latest():
    table = seat()
    for points in range(MOST_LOGGED + 5):
        table = then(table, karma.set_plot_points, points)
    assert (len(table.state.log), table.state.log[0].title) == (MOST_LOGGED, "Plot Points 4 → 5")
