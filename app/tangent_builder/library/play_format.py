"""The fight state as the library stores it: JSON of this version, or of the first."""

import json
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from tangent_builder.exchange.documents import parse_json, validated
from tangent_builder.exchange.files import FileProblem
from tangent_builder.play.character_in_play import CharacterInPlay
from tangent_builder.play.state import FRESH, PlayState
from tangent_builder.rules import Evaluation
from tangent_builder.rules.stats.armor import active_field
from tangent_builder.rules.stats.effects.switches import EffectSwitch

VERSION = 2
_SOURCE = "The saved play state"
_LOSSES = ("vitality_lost", "health_lost", "essence_spent", "karma_spent")


def dump_state(state: PlayState) -> str:
    stored = state.model_dump(mode="json", exclude_defaults=True)
    return json.dumps(
        {"version": VERSION, **stored} if stored else {}, ensure_ascii=False, separators=(",", ":")
    )


def parse_state(text: str | None, evaluation: Evaluation) -> PlayState:
    """None is a character that has not been played. Raises FileProblem."""
    if text is None:
        return FRESH
    stored = dict(parse_json(text.encode(), _SOURCE))
    if "version" not in stored:
        return _from_version_1(stored, evaluation)
    if stored.pop("version") != VERSION:
        raise FileProblem(_SOURCE, "it was saved by a newer Tangent Builder.")
    return validated(PlayState, stored, _SOURCE)


def lacks_maximums(text: str) -> bool:
    """Whether it has losses from before their maximums were stored with them (P8)."""
    with suppress(FileProblem):
        stored = parse_json(text.encode(), _SOURCE)
        return "maximums" not in stored and any(map(stored.get, _LOSSES))
    return False


def _from_version_1(stored: dict[str, Any], evaluation: Evaluation) -> PlayState:
    """It went by labels, and had one count of AP for whatever field was on."""
    field = {key: stored.pop(key) for key in ("ap_lost", "adapted_to") if key in stored}
    if field and (owned := active_field(evaluation.profile)):
        stored["fields"] = {owned.key: field}
    if isinstance(last := stored.get("last_roll"), dict):
        stored["last_roll"] = {"advantage" if key == "lean" else key: value for key, value in last.items()}
    state = validated(PlayState, stored, _SOURCE)
    now = CharacterInPlay(evaluation, state)
    magazines = {gauge.name: key for key, gauge in now.ammunition.items()}
    magazines |= {owned.label: owned.key for owned in reversed(evaluation.build.possessions)}
    switches = (_switch_labelled(label, now.switches) for label in state.switches)
    return state.changed(
        fired={magazines[label]: rounds for label, rounds in state.fired.items() if label in magazines},
        switches=tuple(dict.fromkeys(switch.key for switch in switches if switch)),
    )


def _switch_labelled(label: str, switches: list[EffectSwitch]) -> EffectSwitch | None:
    """Its rank, or the wording of its situation, may have changed since."""
    tests: tuple[Callable[[EffectSwitch], bool], ...] = (
        lambda switch: label == switch.label,
        lambda switch: label.startswith((f"{(name := switch.name.partition(' ×')[0])}: ", f"{name} ×")),
    )
    return next((switch for test in tests for switch in switches if test(switch)), None)
