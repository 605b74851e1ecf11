"""What an edit would change, before it is made."""

from typing import NamedTuple

from tangent_builder.campaign.findings import Finding
from tangent_builder.character.edits import Edit
from tangent_builder.rulebook.stat_names import RARE

from .evaluation import Evaluation


class Change(NamedTuple):
    key: str
    name: str
    before: str
    """Empty for something new that is no stat."""
    after: str

    def __str__(self) -> str:
        return f"{self.name} {self.before} → {self.after}" if self.before else f"{self.name}: {self.after}"


class Preview(NamedTuple):
    before: Evaluation
    after: Evaluation

    @property
    def cost(self) -> int:
        """How many fewer BP would be left. Negative for a gain."""
        return self.before.ledger.left - self.after.ledger.left

    @property
    def changes(self) -> list[Change]:
        """The stats that would change. An untrained skill that only follows its ability is left out."""
        found = []
        old_size, new_size = self.before.profile.size, self.after.profile.size
        if old_size is not new_size:
            found.append(Change("size", "Size", old_size.name, new_size.name))
        had = set(self.before.profile.stat_keys())
        for key in self.after.profile.stat_keys():
            if key in had and self._only_follows(key):
                continue
            new = self.after.stat(key)
            if key not in had and key not in RARE:  # A rare stat has its usual value while it is not shown.
                found.append(Change(key, new.name, "—", new.text))
            elif (old := self.before.stat(key)).value != new.value:
                found.append(Change(key, new.name, old.text, new.text))
        attacks = _differences(*map(_attacks, (self.before, self.after)))
        # Attacks that only follow a stat go without saying.
        found += [change for change in attacks if not (found and change.before)]
        return found + _differences(*map(_extras, (self.before, self.after)), restate=True)

    def _only_follows(self, key: str) -> bool:
        kind, _, skill = key.partition(".")
        if kind != "skill" or self.before.build.ranks[skill] or self.after.build.ranks[skill]:
            return False
        return self.before.profile.skill_modifiers(skill)[0] == self.after.profile.skill_modifiers(skill)[0]

    @property
    def new_faults(self) -> list[Finding]:
        known = set(map(_identity, self.before.faults))
        said = {finding.message for finding in self.before.faults}
        return [f for f in self.after.faults if _identity(f) not in known and f.message not in said]


def _attacks(evaluation: Evaluation) -> dict[str, tuple[str, str]]:
    return {
        attack.key: (attack.name, f"{attack.action_texts[0]}, {attack.damage_text}")
        for attack in evaluation.attacks
        if attack.actions and attack.dice
    }


def _extras(evaluation: Evaluation) -> dict[str, tuple[str, str]]:
    return {f"extra.{each.key}": (each.name, each.text) for each in evaluation.extras}


def _differences(
    old: dict[str, tuple[str, str]], new: dict[str, tuple[str, str]], *, restate: bool = False
) -> list[Change]:
    """Each has a name and a text by its key. With `restate`, the old text is too long to repeat."""
    return [
        Change(key, name, "" if restate or key not in old else old[key][1], text)
        for key, (name, text) in new.items()
        if key not in old or old[key][1] != text
    ]


def _identity(finding: Finding) -> tuple[object, ...]:
    stage = finding.stage if finding.of_one_stage else None
    return finding.code, finding.step, finding.subject, finding.place[:2], stage


def preview(evaluation: Evaluation, edit: Edit) -> Preview:
    return Preview(evaluation, evaluation.of(edit(evaluation.character)))
