"""The command that opens the search palette."""

from .builder import Builder
from .shell import Shell


def add_search_command(shell: Shell) -> None:
    def search() -> None:
        from .search_palette import SearchPalette

        if isinstance(shell.current, Builder):
            SearchPalette(shell.current).open()

    shell.add_command(
        "Edit", "&Search everything…", search, "Ctrl+K", when=lambda: isinstance(shell.current, Builder)
    )
