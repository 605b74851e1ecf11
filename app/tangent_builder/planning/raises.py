"""What an award's points can raise now: one step of each score that the character has (P1)."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property, partial

from tangent_builder.campaign.findings import Severity
from tangent_builder.character.edits import Edit, put
from tangent_builder.character.model import MAX_NUMBER
from tangent_builder.rulebook.places import Place
from tangent_builder.rules import Evaluation
from tangent_builder.rules.preview import Preview, preview
from tangent_builder.text import joined

from .offers import Offer
from .training import train_to


@dataclass(frozen=True)
class Raise:
    """Its answers come from evaluating it, each when first asked for."""

    evaluation: Evaluation
    key: object
    group: str
    name: str
    make_edit: Callable[[], Edit]
    lead: str = ""
    """What it does, where no stat says so."""
    power: str = ""

    @cached_property
    def edit(self) -> Edit:
        return self.make_edit()

    @cached_property
    def change(self) -> Preview:
        return preview(self.evaluation, self.edit)

    @cached_property
    def is_affordable(self) -> bool:
        return self.change.cost <= max(self.evaluation.ledger.left, 0)

    @cached_property
    def is_open(self) -> bool:
        """Within the points left, and breaking no rule."""
        faults = self.change.new_faults if self.is_affordable else ()
        return self.is_affordable and not any(fault.severity is Severity.ILLEGAL for fault in faults)

    @cached_property
    def effect(self) -> str:
        sides = (self.change.before, self.change.after)
        checks = (
            [each.check.signed for side in sides for each in side.powers if each.key == self.power]
            if self.power
            else []
        )
        asks = "Needs the GM's approval" * bool(self.change.new_faults)
        changes = sorted(self.change.changes, key=lambda change: change.key != f"skill.{self.key}")
        return joined(asks, self.lead, checks and f"check {' → '.join(checks)}", *changes)


def raises(evaluation: Evaluation) -> list[Raise]:
    """Every one that might be open. There are none before an award."""
    return list(_candidates(evaluation)) if evaluation.rules.advancing and evaluation.award_step else []


def _candidates(evaluation: Evaluation) -> Iterator[Raise]:
    book, character = evaluation.book, evaluation.character

    def score(group: str, name: str, place: Place, bought: int, lead: str = "", power: str = "") -> Raise:
        return Raise(
            evaluation, place, group, name, partial(put, place, min(bought + 1, MAX_NUMBER)), lead, power
        )

    for key, rank in sorted((+evaluation.build.ranks).items(), key=lambda each: (-each[1], each[0])):
        if skill := book.skills.get(key):
            train = partial(train_to, evaluation, key, min(rank + 1, MAX_NUMBER))
            yield Raise(evaluation, key, "Skills", skill.name, train, f"Rank {rank + 1}")
    for field in evaluation.specializations:
        lead = f"Level {field.levels + 1}"
        yield score("Skills", field.total.name, field.place, field.levels, lead)
    for power in evaluation.powers:
        yield score("Powers", power.name, power.place, power.bought, f"Rank {power.rank + 1}", power.key)
    for ability in book.abilities.values():
        if ability.id not in evaluation.profile.non_abilities:
            yield score(
                "Abilities", ability.name, ("abilities", ability.id), character.abilities.get(ability.id, 0)
            )
    for check in book.checks.values():
        if evaluation.stat(f"check.{check.id}").value is not None:
            yield score("Checks", check.name, ("checks", check.id), character.checks.get(check.id, 0))
    for key, bought in (("vitality", character.vitality), ("health", character.health)):
        yield score("Vitality and Health", key.capitalize(), (key,), bought)
    for stack in evaluation.build.stacks:
        first = stack.first
        if first.kind == "feature" and first.entry.repeat.ranked:
            take = partial(Offer(evaluation, first.entry, "features").take, first.picks)
            yield Raise(evaluation, stack.key, "Features", first.label, take, f"Rank {stack.rank + 1}")
