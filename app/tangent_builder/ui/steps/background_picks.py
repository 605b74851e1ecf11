"""The choices that a species, faction or occupation asks for."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import TypeVar, cast

from PySide6.QtWidgets import QFormLayout, QFrame

from ...rules import edits
from ...rules.build import Build
from ...rules.character import BackgroundKind
from ...rules.describe import target_name
from ...rules.findings import Finding, counted, either
from ..editor import Editor
from ..pickers.choice import PickField
from ..pickers.inputs import Combo
from ..widgets import label
from .key_ability import KeyAbilityBox

W = TypeVar("W", bound=Combo)
_OPEN = {"": "Not picked yet"}


class BackgroundPicks(QFrame):
    """Its fields are made anew only when the entry asks for different ones."""

    def __init__(self, editor: Editor, kind: BackgroundKind) -> None:
        super().__init__()
        self._editor, self._kind = editor, kind
        self._shape: object = None
        self.fields: dict[edits.Place, Combo] = {}
        self.setProperty("role", "card")
        self._form = QFormLayout(self)
        self._form.setContentsMargins(18, 14, 18, 14)
        self._form.setHorizontalSpacing(16)

    def refresh(self) -> None:
        evaluation = self._editor.evaluation
        build = evaluation.build
        keyed = (
            self._kind == "species"
            and bool(build.species)
            and len(evaluation.profile.key_ability_options) > 1
        )
        if (shape := (build.character.background(self._kind), keyed)) != self._shape:
            self._shape, self.fields = shape, {}
            while self._form.rowCount():
                self._form.removeRow(0)
        if self._kind == "species":
            self._show_species(build)
        if keyed:
            about = "Your powers are rolled with their key ability."
            self._field(("key_ability",), "Key ability", about, lambda: KeyAbilityBox(self._editor)).refresh()
        pool = evaluation.pools[self._kind]
        if pool.pick:
            groups = either(target_name(build.book, ref) for ref in pool.pick.among)
            about = f"Add {counted(pool.pick.count, 'skill')} to those its points may go to, from {groups}."
            names = {skill: build.book.skills[skill].name for skill in pool.pickable}
            for index in range(pool.pick.count):
                own = pool.picked[index : index + 1]
                free = {skill: name for skill, name in names.items() if skill in own or not pool.lists(skill)}
                options = dict(sorted(free.items(), key=lambda option: option[1]))
                place = ("picks", self._kind, "skills")
                self._show_slot(place, index, f"Skill {index + 1}", about, options, pool.picked)

    def reveal(self, finding: Finding) -> None:
        size = len(finding.place)
        fields = [field for place, field in self.fields.items() if place[:size] == finding.place]
        gaps = [field for field in fields if not field.value()]
        (gaps or fields)[0].setFocus()

    def _show_species(self, build: Build) -> None:
        if not (species := build.species):
            return
        book, picks = build.book, build.character.picks.species
        if pick := species.ability_picks:
            about = f"{species.name} gives {counted(pick.count, 'free +1')} to put on abilities."
            names = {
                ability.id: ability.name
                for ability in book.abilities.values()
                if not pick.among or f"ability.{ability.id}" in pick.among
            }
            for index in range(pick.count):
                name = f"Free +1, no. {index + 1}" if pick.count > 1 else "Free +1"
                self._show_slot(("picks", "species", "abilities"), index, name, about, names, picks.abilities)
        if species.castes:
            castes = {
                caste: f"{caste}: {', '.join(target_name(book, ref) for ref in refs)}"
                for caste, refs in species.castes.items()
            }
            about = "A caste makes more features cheaper."
            self._show_pick(("picks", "species", "caste"), "Caste", about, castes, picks.caste or "")
        for grant in build.open_grants():
            entry = book.perk(grant.entry)
            if entry.choice:
                about = f"Born with {entry.name}. {entry.summary}"
                place, name = ("picks", "species", "choices", entry.id), f"{entry.name}: {entry.choice.noun}"
                self._show_pick(
                    place, name, about, build.open_options(grant), picks.choices.get(entry.id, "")
                )

    def _field(self, place: edits.Place, name: str, about: str, make: Callable[[], W]) -> W:
        if place not in self.fields:
            if about:
                heading = label(about, "muted", wrap=True)
                heading.setContentsMargins(0, 10 if self.fields else 0, 0, 0)
                self._form.addRow(heading)
            self.fields[place] = made = make()
            made.setMaximumWidth(420)
            self._form.addRow(label(name, "strong"), made)
        return cast("W", self.fields[place])

    def _pick_field(self, on_pick: Callable[[str], None]) -> PickField:
        field = PickField()
        field.picked.connect(on_pick)
        return field

    def _show_pick(
        self, place: edits.Place, name: str, about: str, options: Mapping[str, str], value: str
    ) -> None:
        def pick(picked: str) -> None:
            self._editor.apply(f"Pick {name}", edits.put(place, picked or None), typing=not options)

        field = self._field(place, name, about, partial(self._pick_field, pick))
        field.show_pick(name, {**_OPEN, **options} if options else {}, value, free=not options)

    def _show_slot(
        self,
        place: edits.Place,
        index: int,
        name: str,
        about: str,
        options: Mapping[str, str],
        picked: tuple[str, ...],
    ) -> None:
        """One item of a list of picks. The list has no gaps, so only its next slot is open."""

        def pick(value: str) -> None:
            evaluation = self._editor.evaluation
            species_picks = evaluation.character.picks.species.abilities
            now = species_picks if place[-1] == "abilities" else evaluation.pools[self._kind].picked
            picks = tuple(filter(None, (*now[:index], value, *now[index + 1 :])))
            self._editor.apply(f"Pick {name}", edits.put(place, picks))

        field = self._field((*place, index), name, "" if index else about, partial(self._pick_field, pick))
        field.show_pick(name, {**_OPEN, **options}, "".join(picked[index : index + 1]), free=False)
        field.setEnabled(index <= len(picked))
