"""The stock NPC that the builder measures a character against, and what an edit does to the odds."""

from functools import lru_cache

from tangent_builder.combat.advice.outlook import Outlook, outlook
from tangent_builder.play.stock_npcs import stock_in_play
from tangent_builder.rulebook.rulebook import Rulebook
from tangent_builder.rules import Evaluation
from tangent_builder.rules.preview import Preview
from tangent_builder.rules.stats.attacks.attack import Attack
from tangent_builder.rules.stats.attacks.listing import standing_attacks
from tangent_builder.text import percent
from tangent_builder.ui.kit.settings import Setting


def opponent_setting(book: Rulebook) -> Setting[str]:
    names = {key: each.name for key, each in book.stock_npcs.items()}
    return Setting("opponent", names, next(iter(names), ""))


@lru_cache(maxsize=4)
def outlook_against(evaluation: Evaluation, key: str) -> Outlook | None:
    book = evaluation.profile.book
    return outlook(book, standing_attacks(evaluation.profile), stock_in_play(book, key).target)


def attack_outlook(book: Rulebook, attack: Attack) -> Outlook | None:
    """Of one attack, against the opponent that is chosen."""
    return outlook(book, [attack], stock_in_play(book, opponent_setting(book).get()).target)


def shift(before: Outlook | None, after: Outlook | None) -> str:
    """Empty if the player would see no difference."""
    old, new = (
        (f"{percent(each.hit, 0)}", f"{each.mean:.1f}") if each else ("—", "—") for each in (before, after)
    )
    parts = zip(("hit", "damage"), old, new, strict=True)
    return ", ".join(f"{name} {was} → {now}" for name, was, now in parts if was != now)


def foresee(preview: Preview) -> str:
    setting = opponent_setting(preview.before.profile.book)
    key = setting.get()
    before, after = (outlook_against(each, key) for each in (preview.before, preview.after))
    change = shift(before, after)
    return change and f"{after.attack.name if after else 'No attack'} against {setting.names[key]}: {change}"
