"""How high a skill may go, and edits that move its ranks."""

from tangent_builder.character.edits import Edit, combine, put, set_ranks
from tangent_builder.character.model import POOLS, Character
from tangent_builder.rulebook.schema.basics import Skill
from tangent_builder.rules.costs.pools import Pool

from .profile import Profile


def rank_cap(profile: Profile, skill: Skill) -> tuple[int, str]:
    """Rulings C8 and C16: the highest rank at creation, and the name of that limit."""
    cap = profile.build.rules.rank_cap
    if profile.build.rules.advancing:
        return cap, "the cap"
    if skill.discipline:
        level = profile.stat("meta_level").number
        by_level = level * profile.book.numbers.discipline_ranks_per_meta_level
        if by_level < cap:
            return by_level, f"the cap at Meta Level {level}"
    return cap, "the cap at creation"


def set_pool_ranks(pool: Pool, skill: str, ranks: int) -> Edit:
    """Also spends one of the pool's open picks, if the skill needs it to be on the list."""
    edit = set_ranks(pool.kind, skill, ranks)
    if ranks > 0 and pool.could_list(skill):
        return combine(edit, put(("picks", pool.kind, "skills"), (*pool.picked, skill)))
    return edit


def lower_to(skill: str, rank: int) -> Edit:
    """Takes back bought ranks first, then those from pools."""

    def edit(character: Character) -> Character:
        excess = sum(character.skills.of(pool).get(skill, 0) for pool in POOLS) - rank
        for pool in reversed(POOLS):
            held = character.skills.of(pool).get(skill, 0)
            if (taken := min(held, excess)) > 0:
                character, excess = set_ranks(pool, skill, held - taken)(character), excess - taken
        return character

    return edit
