"""What stands out in a character, its companions and its vehicles: against ruling C20, and in its party."""

from collections.abc import Iterable, Iterator
from statistics import median
from typing import NamedTuple
from weakref import WeakKeyDictionary

from tangent_builder.rules import Evaluation
from tangent_builder.rules.judge.peaks import MEASURES, peaks

_TITLES = {
    "dr": "DR",
    "field": "Field DR",
    "defense": "Defense",
    "strike": "Strike",
    "damage": "Average damage",
    "vitality": "Vitality",
    "health": "Health",
    "structure": "Structure",
    "essence": "Essence",
    "karma": "Karma",
}
_POOLS = ("vitality", "health", "structure", "essence", "karma")
_LEAST_LEAD = {"defense": 6, "strike": 6, "karma": 3}
_USUAL_LEAD, _TIMES_MEDIAN = 10, 1.5
_ON_A_D20 = ("defense", "strike")
"""Only the difference matters between two of these. Any other must also be half as much again."""


class Standout(NamedTuple):
    key: str
    """Such as "dr", or "companion.rex/dr"."""
    measure: str
    who: str
    """The companion or vehicle. Empty for the character."""
    value: float
    words: str
    """Such as "DR 40; the party's median is 10"."""
    sources: str
    """The sum behind the number."""
    past_c20: bool
    """Whether it is above the book's threshold or the campaign's limit, whatever the party has."""


class _Best(NamedTuple):
    value: float
    sources: str


_known: WeakKeyDictionary[Evaluation, dict[str, _Best]] = WeakKeyDictionary()


def standing_out(evaluation: Evaluation, party: Iterable[Evaluation] = ()) -> list[Standout]:
    """The party may hold the character or not: it counts once. Companions are held against the characters."""
    own = evaluation.character.id
    others = [each for each in party if each is not evaluation and not (own and each.character.id == own)]
    everyone = [_bests(each) for each in (evaluation, *others)] if others else []
    medians = {
        measure: median(values)
        for measure in _TITLES
        if (values := [bests[measure].value for bests in everyone if measure in bests])
    }
    found = list(_standouts(evaluation, medians))
    for each in evaluation.companions:
        if each.evaluation:
            found += _standouts(each.evaluation, medians, each.taken.title, f"companion.{each.key}/")
    return found


def _standouts(
    evaluation: Evaluation, medians: dict[str, float], who: str = "", prefix: str = ""
) -> Iterator[Standout]:
    for measure, (value, sources) in _bests(evaluation).items():
        reasons = []
        if measure in MEASURES:
            most = getattr(evaluation.rules.limits, measure)
            if most is not None and value > most:
                reasons.append(f"the campaign's limit is {_shown(measure, most)}")
            elif value > (usual := getattr(evaluation.book.numbers.outliers, measure)):
                reasons.append(f"above {_shown(measure, usual)} stands out")
        past_c20, middle = bool(reasons), medians.get(measure)
        if middle is not None and (past_c20 or _is_far_above(measure, value, middle)):
            reasons.insert(0, f"the party's median is {_shown(measure, middle)}")
        if reasons:
            words = "; ".join([f"{_TITLES[measure]} {_shown(measure, value)}", *reasons])
            words = f"{who}: {words}" if who else words
            yield Standout(prefix + measure, measure, who, value, words, sources, past_c20)


def _is_far_above(measure: str, value: float, middle: float) -> bool:
    leads = value - middle >= _LEAST_LEAD.get(measure, _USUAL_LEAD)
    return leads and (measure in _ON_A_D20 or value >= _TIMES_MEDIAN * middle)


def _shown(measure: str, number: float) -> str:
    return f"{round(number, 1):{'+' if measure == 'strike' else ''},}".removesuffix(".0")


def _bests(evaluation: Evaluation) -> dict[str, _Best]:
    """`Evaluation.peaks` is exact only near the thresholds, and a median needs every one."""
    if evaluation not in _known:
        profile = evaluation.profile
        found: dict[str, _Best] = {key: _Best(peak.value, peak.words) for key, peak in peaks(profile).items()}
        # Equipping is free, so a field that is carried counts, as a suit does in the peaks.
        carried = (owned for owned in evaluation.build.possessions if owned.is_present)
        fields = [(field.dr, owned.label) for owned in carried if (field := owned.item.field)]
        found["field"] = _Best(*max(fields, default=(0, "No field")))
        has = set(profile.stat_keys())
        for stat in (evaluation.stat(key) for key in _POOLS if key in has):
            found[stat.key] = _Best(stat.number, f"{stat.name} is {stat.text}: {stat.formula}")
        _known[evaluation] = {measure: found[measure] for measure in _TITLES if measure in found}
    return _known[evaluation]
