from tangent_builder.planning.training import train_to
from tests.support import judged


def test_training_spends_pool_points_first_and_takes_back_bp_first():
    start = judged(
        faction=None, occupation=None, origin=None, skills={"species": {"melee": 8}}
    )  # Two of a Human's ten points are left.
    raised = train_to(start, "attune", 5)(start.character)
    assert (raised.skills.species["attune"], raised.skills.bp) == (2, {"attune": 3})
    lowered = train_to(judged(faction=None, occupation=None, origin=None, skills=raised.skills), "attune", 1)(
        raised
    )
    assert (lowered.skills.species["attune"], lowered.skills.bp) == (1, {})
