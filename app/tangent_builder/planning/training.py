"""Setting a skill's rank for the fewest BP, and the player's own choice of who pays."""

from collections import Counter
from collections.abc import Iterable, Mapping

from tangent_builder.character import edits
from tangent_builder.character.model import POOLS, Character, PoolName
from tangent_builder.rules import Evaluation
from tangent_builder.rules.costs.payers import Ranks, cheaper_split, cheapest_split, held_ranks, settled_ranks
from tangent_builder.rules.stats.ranks import lower_to, set_pool_ranks


def train_to(evaluation: Evaluation, skill: str, rank: int) -> edits.Edit:
    """The cheapest pools pay. Other skills' ranks change pools where that saves BP, unless overridden."""
    character, makeup = evaluation.character, evaluation.rules.makeup
    rank -= makeup.ranks.get(skill, 0) if makeup else 0
    if rank < 0:
        return edits.combine(lower_to(skill, 0), edits.set_ranks("bp", skill, 0 if makeup else rank))
    settled, held = settled_ranks(evaluation), _held(evaluation)
    overridden = is_overridden(character, skill)
    left = rank
    for pool in POOLS:
        kept = max(character.skills.of(pool).get(skill, 0), 0) if overridden else settled[pool][skill]
        held[pool][skill] = min(kept, left)
        left -= held[pool][skill]
    edit = cheapest_split(evaluation, held, {skill: rank}).edit(evaluation)
    return edits.combine(edit, _mark(skill, overridden=overridden and rank > 0))


def is_overridden(character: Character, skill: str) -> bool:
    """A 0 written for a skill, in any pool, says that the player has chosen who pays for it."""
    ranks = [character.skills.of(pool).get(skill) for pool in POOLS]
    return 0 in ranks and any(ranks)


def room_for(evaluation: Evaluation, skill: str) -> dict[PoolName, tuple[int, int]]:
    """The fewest and the most of the skill's ranks that each pool may pay for, if other skills make way."""
    settled, held, rank = settled_ranks(evaluation), _held(evaluation), evaluation.build.ranks[skill]
    found: dict[PoolName, tuple[int, int]] = {"bp": (settled["bp"][skill], rank)}
    for kind, pool in evaluation.pools.items():
        least = settled[kind][skill]
        room = pool._replace(ranks={**held[kind], skill: least}).room(skill)
        found[kind] = least, min(least + room, rank)
    return found


def override(evaluation: Evaluation, skill: str, ranks: Mapping[PoolName, int]) -> edits.Edit:
    """These pools pay for so many ranks, and go on doing so when other skills change."""
    held = _held(evaluation)
    for pool in POOLS:
        held[pool][skill] = ranks.get(pool, 0)
    chosen = edits.combine(
        edits.set_ranks("bp", skill, held["bp"][skill]),
        *(set_pool_ranks(pool, skill, held[kind][skill]) for kind, pool in evaluation.pools.items()),
    )
    after = evaluation.of(chosen(evaluation.character))
    return edits.combine(chosen, cheapest_split(after, held).edit(after), _mark(skill, overridden=True))


def pay_otherwise(evaluation: Evaluation, kind: PoolName, skills: Iterable[str]) -> edits.Edit:
    """The cheapest pools take over what this one pays for these skills, and BP the rest."""
    held, settled = _held(evaluation), settled_ranks(evaluation)
    for skill in skills:
        if skill in evaluation.book.skills:
            held[kind][skill] = settled[kind][skill]
    return cheapest_split(evaluation, held).edit(evaluation)


def release(evaluation: Evaluation, skill: str) -> edits.Edit:
    """Ends an override: the cheapest pools pay again."""
    held, settled = _held(evaluation), settled_ranks(evaluation)
    for pool in POOLS:
        held[pool][skill] = settled[pool][skill]
    return edits.combine(cheapest_split(evaluation, held).edit(evaluation), _mark(skill, overridden=False))


def _held(evaluation: Evaluation) -> Ranks:
    """What an edit leaves where it is.

    An award keeps no 0 to mark an override with, so after one no other skill is moved at all.
    """
    character, held = evaluation.character, held_ranks(evaluation)
    for pool in POOLS:
        for skill, ranks in character.skills.of(pool).items():
            if evaluation.previous or is_overridden(character, skill):
                held[pool][skill] = ranks
    # Ranks that could have been free all along are left to the note that says so.
    if cheaper_split(evaluation, held):
        held["bp"] = Counter(character.skills.bp)
    return held


def _mark(skill: str, *, overridden: bool) -> edits.Edit:
    def edit(character: Character) -> Character:
        idle = [pool for pool in reversed(POOLS) if not character.skills.of(pool).get(skill)]
        character = edits.remove(*(("skills", pool, skill) for pool in idle))(character)
        if overridden and 0 < len(idle) < len(POOLS):
            return edits.put(("skills", idle[0]), {**character.skills.of(idle[0]), skill: 0})(character)
        return character

    return edit
