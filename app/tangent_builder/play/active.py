"""Whatever is on a character for now, and how long each has to run."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from tangent_builder.rulebook.item_text import duration_text
from tangent_builder.rules.stats.effects.stances import duration_of
from tangent_builder.text import counted, joined

from .character_in_play import CharacterInPlay, stance_name
from .state import SavedStance


class ActiveEffect(NamedTuple):
    kind: Literal["condition", "failure", "stance", "switch"]
    key: str
    name: str
    time: str
    about: str = ""
    place: int | None = None
    """Of a condition that can be ended. One that follows from a wound has none."""


def active_effects(character: CharacterInPlay) -> Iterator[ActiveEffect]:
    state, profile, stages = character.state, character.profile, character.book.play.stages
    for each in character.conditions:
        entry, saved = each.entry, None if each.index is None else state.conditions[each.index]
        stage = saved and saved.stage > 1 and stages[min(saved.stage, len(stages)) - 1]
        until = "Until healed" if not saved else "Until repaired" if entry.vehicle else "Until ended"
        time, about = (
            _left(saved.rounds if saved else None) or until,
            "\n".join(filter(None, (entry.summary, entry.ends))),
        )
        yield ActiveEffect("condition", each.key, joined(each.name, stage), time, about, each.index)
    for key, name in character.out_of_order.items():
        yield ActiveEffect("failure", key, name, "Out of order")
    for stance in profile.stances:
        lasts, pool = duration_of(profile, stance), character.temporary_pools.get(stance.key)
        time = _left(state.stances.get(stance.key, SavedStance()).rounds)
        cast = (each.invocation for each in character.powers if each.key == stance.key and not stance.stack)
        printed = next((each.duration for each in cast if each), "")
        time = time or (f"Lasts {duration_text(lasts)}" if lasts else printed.capitalize() or "Until ended")
        yield ActiveEffect(
            "stance",
            stance.key,
            stance_name(stance),
            joined(time, pool is not None and f"{pool} temporary"),
        )
    for switch in character.switches if state.switches else ():
        if switch.key in state.switches and not switch.stance:
            yield ActiveEffect("switch", switch.key, switch.name, "Until ended", switch.label)


def _left(rounds: int | None) -> str:
    return f"{counted(rounds, 'round')} left" if rounds else ""
