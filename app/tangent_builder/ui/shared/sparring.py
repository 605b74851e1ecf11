"""The stock opponent that the builder measures a character against, and what an edit does to the odds."""

from functools import lru_cache

from tangent_builder.combat.advice.outlook import Outlook, outlook
from tangent_builder.combat.fighter.fighter import Fighter, stock_opponents
from tangent_builder.rulebook.rulebook import Rulebook
from tangent_builder.rules import Evaluation
from tangent_builder.rules.preview import Preview
from tangent_builder.rules.stats.attacks.listing import standing_attacks
from tangent_builder.text import percent
from tangent_builder.ui.kit.settings import Setting


@lru_cache(maxsize=2)
def opponents(book: Rulebook) -> dict[str, Fighter]:
    return {each.name: each for each in stock_opponents(book)}


def opponent_setting(book: Rulebook) -> Setting[str]:
    names = {name: name for name in opponents(book)}
    return Setting("opponent", names, next(iter(names), ""))


@lru_cache(maxsize=4)
def outlook_against(evaluation: Evaluation, name: str) -> Outlook | None:
    book = evaluation.profile.book
    opponent = opponents(book).get(name)
    return outlook(book, standing_attacks(evaluation.profile), opponent.target) if opponent else None


def shift(before: Outlook | None, after: Outlook | None) -> str:
    """Empty if the player would see no difference."""
    old, new = (
        (f"{percent(each.hit, 0)}", f"{each.mean:.1f}") if each else ("—", "—") for each in (before, after)
    )
    parts = zip(("hit", "damage"), old, new, strict=True)
    return ", ".join(f"{name} {was} → {now}" for name, was, now in parts if was != now)


def foresee(preview: Preview) -> str:
    name = opponent_setting(preview.before.profile.book).get()
    before, after = (outlook_against(each, name) for each in (preview.before, preview.after))
    change = shift(before, after)
    return change and f"{after.attack if after else 'No attack'} against {name}: {change}"
