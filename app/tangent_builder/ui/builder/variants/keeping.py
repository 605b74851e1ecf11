"""The three ways in which trying a variant ends. Each can be undone."""

from collections.abc import Callable

from tangent_builder.library.versions.variants import Pair
from tangent_builder.ui.kit.messages import notify
from tangent_builder.ui.shell.window import Shell

_Undo = Callable[[], object]


def keep_original(shell: Shell, pair: Pair) -> None:
    def keep() -> _Undo:
        shell.library.trash(pair.variant)
        return lambda: shell.library.restore(pair.variant)

    _end(shell, pair, keep, "Kept the original. The variant is in the trash.")


def keep_variant(shell: Shell, pair: Pair) -> None:
    def keep() -> _Undo:
        replaced = shell.library.variants.keep_variant(pair)

        def undo() -> None:
            shell.library.restore(pair.variant)
            if replaced:
                shell.library.revert(pair.original, replaced)

        return undo

    _end(shell, pair, keep, "Kept the variant. The original's choices are in History.")


def keep_both(shell: Shell, pair: Pair) -> None:
    def keep() -> _Undo:
        own = shell.library.variants.keep_both(pair)
        return lambda: shell.library.variants.change_id(own, pair.variant)

    _end(shell, pair, keep, "Kept both. The variant is now a character of its own.")


def _end(shell: Shell, pair: Pair, keep: Callable[[], _Undo], remark: str) -> None:
    step = shell.current.step()

    def take_back(undo: _Undo) -> None:
        if shell.go_home():
            with shell.reporting("That could not be undone."):
                undo()
                shell.open("builder", pair.variant, step=step)

    # A screen that stayed open would hold the old version, and save it again at its next edit.
    if shell.go_home():
        with shell.reporting("Nothing was changed."):
            undo = keep()
            shell.open("builder", pair.original, step=step)
            notify(shell, remark, ("Undo", lambda: take_back(undo)))
