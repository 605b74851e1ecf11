"""Folio's totals, turned back into what was bought."""

import math

from tangent_builder.character.model import MAX_NUMBER
from tangent_builder.rulebook.schema.bounds import range_of
from tangent_builder.rules.stats.technology import free_level
from tangent_builder.text import counted

from .dialect import dialect
from .draft import FolioDraft
from .source import Source


def read_scores(source: Source, draft: FolioDraft) -> None:
    book, numbers, abilities = draft.book, draft.book.numbers, draft.table("abilities")
    for ability in book.abilities:
        if score := source.number(f"attr-{ability}"):
            abilities[ability] = score
    totals: dict[str, int] = {}
    for check in book.checks.values():
        base = numbers.check_base + numbers.check_per_ability * abilities.get(check.ability, 0)
        totals[check.id] = total = source.number(f"attr-{dialect().checks.get(check.id, check.id)}") or base
        if total > base:
            draft.table("checks")[check.id] = bought = min(total - base, MAX_NUMBER)
            heading = "Folio leaves a check high when its ability is lowered. These are read as bought"
            draft.log.gather(heading, f"{check.name} +{bought}", guess=True)
        elif total < base:
            draft.log.tell(f"{check.name} is {total} in Folio. A check cannot be sold, so it is {base}.")
    for pool, base in (("health", numbers.health_base), ("vitality", numbers.vitality_base)):
        bonus = dialect().pool_bonus * max(totals[dialect().pool_checks[pool]] - numbers.check_base, 0)
        _read_pool(source, draft, pool, base, bonus)


def _read_pool(source: Source, draft: FolioDraft, pool: str, base: int, bonus: int) -> None:
    total, step = source.number(pool), draft.book.numbers.step_points
    if total is None or total == base:
        return
    # Folio's sheet adds its bonus and its guided creator does not; the remainder shows which wrote this.
    on_top = total >= base + bonus and (total - base - bonus) % step == 0
    if not on_top and (total - base) % step == 0:
        bonus = 0
    draft.keys[pool] = steps = max(math.ceil((total - base - bonus) / step), 0)
    if base + steps * step == total:
        return
    free = f", with a bonus of {bonus} that the rules do not give" if bonus else ""
    draft.log.tell(
        f"{pool.capitalize()} is {total} in Folio{free}: read as {counted(steps, 'step')} bought, "
        f"which makes {base + steps * step}."
    )


def read_typed_stats(source: Source, draft: FolioDraft) -> None:
    """Comes last, to compare Folio's numbers with those of the finished character."""
    defaults = dialect().defaults
    budget = source.number("starting-cp")
    if budget not in (None, defaults["starting-cp"]):
        why = f"Folio's starting CP is {budget}. It does not count: only a campaign sets the budget."
        draft.log.keep("Starting CP", budget, why, guess=True)
    typed = {key: number for key in dialect().stats if (number := source.number(key)) is not None}
    level = typed.get("tech-level", defaults["tech-level"])
    if level != defaults["tech-level"] and (extra := level - free_level(draft.evaluation().build)) > 0:
        draft.keys["extra_tech_levels"] = extra
        draft.log.tell(f"Tech Level is {level} in Folio: read as {counted(extra, 'level')} bought.")
    lowest, highest = range_of("meta_level")
    if (species := draft.custom_species) and lowest < (meta := typed.get("magic-level", 0)) <= highest:
        species["meta_level"] = meta
        draft.log.tell(f"The custom species is given Folio's Meta Level, {meta}.")
    evaluation = draft.evaluation()
    for key, number in typed.items():
        untouched = key.startswith("move-") and not number
        if (stat := evaluation.stat(dialect().stats[key])).number != number and not untouched:
            draft.log.gather("By the rules", f"{stat.name} is {stat.number} (Folio has {number})")
