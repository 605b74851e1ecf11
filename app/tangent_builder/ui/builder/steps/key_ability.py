"""The pick of a key ability."""

from tangent_builder.character import edits
from tangent_builder.ui.kit.combo import Combo
from tangent_builder.ui.shared.editor import Editor


class KeyAbilityBox(Combo):
    def __init__(self, editor: Editor) -> None:
        super().__init__("Key ability")
        self._editor = editor
        self.changed.connect(self._pick)

    def _pick(self) -> None:
        self._editor.apply("Pick the key ability", edits.put(("key_ability",), self.value() or None))

    def refresh(self) -> None:
        evaluation = self._editor.evaluation
        profile, abilities = evaluation.profile, evaluation.book.abilities
        names = {option: abilities[option].name for option in profile.key_ability_options}
        self.show_options(
            {"": "Not picked yet", **names} if len(names) > 1 else names, profile.key_ability or ""
        )
