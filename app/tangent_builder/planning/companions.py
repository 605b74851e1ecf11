"""Adding, naming and paying for a companion, and what it could buy next."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import count
from typing import Any, NamedTuple
from uuid import uuid4

from tangent_builder.campaign.findings import Finding, Severity, Step
from tangent_builder.character import edits
from tangent_builder.character.companions import add_companion, name_key, ready_companion, renamed, same_name
from tangent_builder.character.edits import Edit
from tangent_builder.character.model import MAX_LINE, Character, Companion, CompanionKind, TakenPart
from tangent_builder.rulebook.rulebook import Rulebook
from tangent_builder.rulebook.schema.base import Entry
from tangent_builder.rulebook.schema.companions import ReadyMade
from tangent_builder.rulebook.schema.perks import Level
from tangent_builder.rules import Evaluation
from tangent_builder.rules.build.holdings import Holding
from tangent_builder.rules.companions.budget import bp_of, is_rank
from tangent_builder.rules.companions.creature import is_open_to_companions
from tangent_builder.rules.companions.evaluated import EvaluatedCompanion
from tangent_builder.rules.costs.ledger import Ledger, LedgerLine
from tangent_builder.rules.preview import Preview

from .obstacles import BANNED
from .offers import Offer
from .purchase_plan import Plan, plan_with_needs

_STEPS: dict[object, Step] = {
    "abilities": "abilities",
    "checks": "abilities",
    "vitality": "vitality",
    "health": "vitality",
    "skills": "skills",
    "features": "features",
    "items": "property",
    "parts": "companions",
}
"""For each key of a build, the step that a character would mend it in."""


class Starter(NamedTuple):
    """Something to start a companion or a vehicle from."""

    key: str
    group: str
    entry: Entry
    companion: Companion


def starters(book: Rulebook, kind: CompanionKind) -> Iterator[Starter]:
    for ready in book.ready_made.values():
        if ready.kind == kind:
            yield Starter(f"ready-made.{ready.id}", _group(ready), ready, ready_companion(ready))
    for thrall in book.thralls.values() if kind == "companion" else ():
        yield Starter(f"thrall.{thrall.id}", "Thralls", thrall, _built(thrall.name, thrall=thrall.id))


def _group(ready: ReadyMade) -> str:
    return "Designs" if ready.kind == "vehicle" else "Builds"


def _built(name: str, **build: Any) -> Companion:
    return Companion.model_validate({"name": name, "build": build})


def packaged(book: Rulebook, form: str, function: str) -> Companion:
    """At a size that suits the function, where the form's own does not."""
    body, sizes = book.forms[form], book.functions[function].sizes
    size = sizes[0] if sizes and (body.size or book.numbers.default_size) not in sizes else None
    return _built(body.name, form=form, function=function, size=size)


def blank(book: Rulebook, kind: CompanionKind) -> Companion:
    """The least to build freely from."""
    if kind == "companion":
        return _built("Companion", chassis=next(iter(book.chassis)))
    frame = min(book.frames.values(), key=lambda frame: (frame.cr, abs(frame.handling)))
    design = {"size": book.numbers.default_size, "frame": frame.id}
    return Companion.model_validate({"name": "Vehicle", "kind": kind, "design": design})


def rename(book: Rulebook, index: int, name: str) -> Edit:
    """An edit of the whole record."""
    bringers = {feature.id for feature in book.features.values() if feature.brings == "companion"}
    return lambda record: renamed(record, index, name, bringers)


def name_fault(character: Character, index: int, name: str) -> str:
    """Why its ranks could not follow it to this name, or "" if they could."""
    if character.companions[index].kind != "companion":
        return ""
    if not name.strip():
        return "A companion needs a name."
    others = (each for at, each in enumerate(character.companions) if at != index)
    clashes = any(each.kind == "companion" and same_name(each.name, name) for each in others)
    return "Another companion has that name." if clashes else ""


def bond_with(index: int) -> Edit:
    return lambda owner: edits.combine(
        *(edits.put(("companions", at, "bonded"), at == index) for at in range(len(owner.companions)))
    )(owner)


def bonds_of(owner: Evaluation) -> list[Holding]:
    """Familiar and its like, whichever companion they go to."""
    given, spare = owner.companion_shares
    return [each for held in (*given.values(), spare) for each in held if not is_rank(each)]


def _ranks(owner: Evaluation) -> list[Holding]:
    given, spare = owner.companion_shares
    return [each for held in (*given.values(), spare) for each in held if is_rank(each)]


def _idle_names(owner: Evaluation) -> list[str]:
    """Those that a bought rank has, and no companion."""
    had = {name_key(each.name) for each in owner.character.companions if each.kind == "companion"}
    names = (each.picks[0] for each in _ranks(owner) if each.picks and not each.granted_by)
    return list({name_key(name): name for name in names if name_key(name) not in had}.values())


def _unused_name(owner: Evaluation, name: str) -> str:
    had, name = {name_key(each.name) for each in owner.character.companions}, name[: MAX_LINE - 5]
    names = (name if number == 1 else f"{name} {number}" for number in count(1))
    return next(each for each in names if name_key(each) not in had)


class Arrival(NamedTuple):
    edit: Edit
    """Of the whole record."""
    at: int


def arrival(owner: Evaluation, new: Companion, instead_of: int | None = None) -> Arrival:
    """Adds it, or gives its build to one that is only a name. A rank that names nobody gives it that name."""
    listed = owner.character.companions
    if instead_of is not None:
        old = listed[instead_of]
        made = {"build": new.build} if new.kind == "companion" else {"design": new.design}
        if not old.name.strip():
            idle = _idle_names(owner) if new.kind == "companion" else []
            old = old.model_copy(update={"name": idle[0] if idle else _unused_name(owner, new.name)})
        return Arrival(edits.put(("companions", instead_of), old.model_copy(update=made)), instead_of)
    pinned, idle = _pinned(owner) if new.kind == "companion" else (edits.combine(), [])
    name = idle[0] if idle else _unused_name(owner, new.name)
    added = add_companion(new.model_copy(update={"id": uuid4().hex[:12], "name": name}))
    return Arrival(edits.combine(pinned, added), len(listed))


def _pinned(owner: Evaluation) -> tuple[Edit, list[str]]:
    """An only companion has every rank, whatever it names, and must keep one when a second comes (K1).

    With the edit come the names that are still idle after it.
    """
    given, idle = owner.companion_shares.given, _idle_names(owner)
    if len(given) != 1 or not idle:
        return edits.combine(), idle
    (index,) = given
    name = owner.character.companions[index].name
    if any(each.picks and same_name(each.picks[0], name) for each in _ranks(owner)):
        return edits.combine(), idle
    takes_name = edits.put(("companions", index, "name"), idle[0])
    return edits.combine(takes_name, rename(owner.book, index, name.strip() or idle[0])), idle[1:]


def rank_for(companion: EvaluatedCompanion) -> Plan | None:
    """Takes Companion for it, with what that needs. None if a rank pays for it, or none is on offer."""
    owner = companion.owner
    if companion.taken.kind != "companion" or any(map(is_rank, companion.paid_by)):
        return None
    features = (each for each in owner.book.features.values() if each.brings == "companion")
    offers = (Offer(owner, each, "features") for each in features)
    if not (offer := next((each for each in offers if each.ref not in owner.campaign.banned), None)):
        return None
    picks = [companion.taken.name.strip()]
    after = owner.of(offer.take(picks)(owner.character))
    plain = Plan(offer.take(picks), [offer.entry.name], Preview(owner, after).cost, needs_approval=False)
    return plan_with_needs(offer, picks) or plain


def to_record(owner: Evaluation, edit: Edit) -> Character:
    """The whole record, after an edit at this evaluation's stage."""
    return owner.of(edit(owner.character)).record


@dataclass(frozen=True)
class PartOffer(Offer):
    """A companion's part."""

    def take(
        self,
        picks: Sequence[str] = (),
        level: Level | None = None,
        bp: int | None = None,
        location: str | None = None,
    ) -> Edit:
        return edits.append("parts", TakenPart(id=self.entry.id, choice=edits.as_choice(picks)))

    @property
    def ref(self) -> str:
        return f"part.{self.entry.id}"

    @cached_property
    def obstacle(self) -> str:
        book, found = self.evaluation.book, super().obstacle
        needed = book.parts[self.entry.id].chassis
        chassis = self.evaluation.chassis if isinstance(self.evaluation, AsJudged) else None
        if found != BANNED and needed and chassis and chassis != needed:
            return f"Needs a {book.chassis[needed].name} chassis"
        return found

    @cached_property
    def needs_approval(self) -> bool:
        """Ruling K2: a drawback outside its form."""
        return self.evaluation.book.parts[self.entry.id].bp < 0 or super().needs_approval


def part_offers(companion: Evaluation) -> list[Offer]:
    parts = sorted(companion.book.parts.values(), key=lambda part: part.bp < 0)
    return [PartOffer(companion, part, "companions") for part in parts]


def companion_feature_offers(companion: Evaluation) -> list[Offer]:
    book = companion.book
    features = (each for each in book.features.values() if is_open_to_companions(book, each))
    return [Offer(companion, feature, "features") for feature in features]


def ledger_of_companion(companion: EvaluatedCompanion) -> Ledger:
    """With the ranks and bonds that pay for it as its income."""
    assert companion.evaluation
    income = (LedgerLine("budget", "companions", each.label, bp_of(each)) for each in companion.paid_by)
    return replace(companion.evaluation.ledger, income=tuple(income))


class AsJudged(Evaluation):
    """A companion's evaluation with its owner's findings about it, at the places of its own purchases."""

    def __init__(self, companion: EvaluatedCompanion) -> None:
        nested, creature = companion.evaluation, companion.creature
        assert nested
        vars(self).update(vars(nested))
        self.chassis = creature.chassis.id if creature and creature.chassis else None
        self.own_findings = [lowered(companion, each) for each in companion.findings if each.place[3:]]
        self.findings = tuple(self.own_findings)

    @property
    def faults(self) -> list[Finding]:
        return [each for each in self.findings if each.severity is not Severity.NOTE]


def lowered(companion: EvaluatedCompanion, finding: Finding) -> Finding:
    """One of the owner's about a companion's build, as that of a character."""
    key, *rest = finding.place[3:]
    return finding._replace(
        step=_STEPS.get(key, "species"),
        place=(key, "bp", *rest) if key == "skills" else (key, *rest),
        fact=finding.fact.removeprefix(f"{companion.taken.title}: "),
        fix=None,
        options=(),
    )


def companion_preview(change: Preview, index: int) -> Preview | None:
    """What a change to the owner does to one companion. None if it has no numbers before or after."""
    before, after = (each.companions[index] for each in (change.before, change.after))
    return Preview(AsJudged(before), AsJudged(after)) if before.evaluation and after.evaluation else None
