"""The command that opens the search palette."""

from .shell import Shell


def add_search_command(shell: Shell) -> None:
    def search() -> None:
        from .search_palette import SearchPalette

        if builder := shell.builder():
            SearchPalette(builder).open()

    shell.add_command("Edit", "&Search everything…", search, "Ctrl+K", when=shell.builder)
