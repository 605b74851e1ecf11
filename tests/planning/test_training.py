from collections import Counter
from itertools import combinations, product
from random import Random

from tangent_builder.character.model import BACKGROUNDS
from tangent_builder.exchange.character_file import dump_character, parse_character
from tangent_builder.planning.training import is_overridden, override, release, train_to
from tangent_builder.rules import awards, evaluate
from tangent_builder.rules.costs.payers import cheapest_split
from tangent_builder.rules.costs.pools import Pool, Share
from tests.support import codes, judged


def edited(evaluation, edit):
    return evaluate(evaluation.of(edit(evaluation.character)).record)


def trained(evaluation, **ranks):
    for skill, rank in ranks.items():
        evaluation = edited(evaluation, train_to(evaluation, skill, rank))
    return evaluation


def soldier(**skills):
    """A Human's 10 points go to any skill. A Soldier's 20 go to Ballistic, and not to Attune."""
    return judged(faction=None, origin=None, occupation="soldier", skills=skills)


def test_training_spends_pool_points_first_and_takes_back_bp_first():
    start = judged(faction=None, occupation=None, origin=None, skills={"species": {"melee": 8}})
    raised = trained(start, attune=5)
    assert (raised.character.skills.species["attune"], raised.character.skills.bp) == (2, {"attune": 3})
    lowered = trained(raised, attune=1).character
    assert (lowered.skills.species["attune"], lowered.skills.bp) == (1, {})
    assert trained(raised, melee=6).character.skills.bp == {"attune": 1}


def test_another_skill_changes_pools_to_make_room():
    skills = trained(soldier(species={"ballistic": 10}), attune=4).character.skills
    assert skills.species == {"ballistic": 6, "attune": 4}
    assert (skills.occupation, skills.bp) == ({"ballistic": 4}, {})


def test_an_override_outlasts_other_edits_and_the_file():
    start = soldier()
    chosen = edited(start, override(start, "ballistic", {"species": 10}))
    after = trained(evaluate(parse_character(dump_character(chosen.character), "file")), attune=4)
    assert (after.character.skills.species, after.character.skills.bp["attune"]) == ({"ballistic": 10}, 4)
    freed = edited(after, release(after, "ballistic")).character
    assert not is_overridden(freed, "ballistic")
    assert (freed.skills.species, freed.skills.bp) == ({"ballistic": 6, "attune": 4}, {})


def test_nothing_of_an_earlier_stage_moves():
    start = evaluate(awards.add_award(3)(soldier(species={"ballistic": 10}).character))
    after = trained(start, ballistic=11, stealth=1, attune=1)
    assert after.character.skills.species == {"ballistic": 10}
    assert after.character.skills.bp["attune"] == 1
    assert trained(after, ballistic=10).character.skills.species == {"ballistic": 10}
    assert "out-of-range" not in codes(after)


def test_a_pick_goes_to_the_skill_that_saves_most_and_comes_back():
    start = judged(species=None, origin=None, occupation=None, faction="alien")  # Four picks of any skill.
    listed = start.pools["faction"].lists
    names = [skill for skill in start.book.skills if not listed(skill)][:5]
    full = trained(start, **dict(zip(names, (1, 2, 3, 4, 5), strict=True)))
    assert full.character.skills.bp == {names[0]: 1}
    assert set(full.character.picks.faction.skills) == set(names[1:])
    assert trained(full, **dict.fromkeys(names, 0)).character.picks.faction.skills == ()


def fewest_bought(pools, ranks):
    """Tries every pick, and every way to spend every point."""
    best = sum(ranks.values())
    for picks in product(*(combinations(sorted(p.pickable), p.pick.count if p.pick else 0) for p in pools)):
        states = {tuple(ranks.values())}
        for pool, picked in zip(pools, picks, strict=True):
            for share in pool.shares:
                listed = share.skills.union(() if share.unpicked is None else picked)
                places = [at for at, skill in enumerate(ranks) if skill in listed]
                for _ in range(share.points):
                    states |= {(*s[:at], s[at] - 1, *s[at + 1 :]) for s in states for at in places if s[at]}
        best = min(best, *map(sum, states))
    return best


def test_the_split_is_as_cheap_as_brute_force_finds():
    dice, base = Random(7), judged(species=None, origin=None, occupation=None, faction="alien")
    skills, pick = list(base.book.skills)[:5], base.pools["faction"].pick
    for _ in range(150):
        pools = {}
        for kind in BACKGROUNDS:
            picks = dice.randint(0, 2) * (kind in ("faction", "occupation"))
            lists = [
                frozenset(dice.sample(skills, dice.randint(0, 2))) for _ in range(1 + (kind == "species"))
            ]
            shares = tuple(Share(dice.randint(0, 5), each, each if picks else None) for each in lists)
            among = frozenset(dice.sample(skills, 3) if picks else ())
            allowed = pick.model_copy(update={"count": picks}) if picks else None
            pools[kind] = Pool(kind, kind, shares, {}, allowed, among, ())
        now, ranks = base.of(base.character), {skill: dice.randint(0, 4) for skill in skills}
        now.pools = pools
        split = cheapest_split(now, totals=ranks)
        assert split.ranks["bp"].total() == fewest_bought(list(pools.values()), ranks)
        assert sum(split.ranks.values(), Counter()) == +Counter(ranks)
        for kind, pool in pools.items():
            picked = split.picks.get(kind, ())
            assert len(picked) <= pool.picks_left
            assert pool.pickable.issuperset(picked)
            shares = tuple(share._replace(skills=share.skills.union(picked)) for share in pool.shares)
            paid = pool._replace(shares=shares, ranks=split.ranks[kind])
            assert not paid.is_overspent
            assert all(map(paid.lists, +split.ranks[kind]))
