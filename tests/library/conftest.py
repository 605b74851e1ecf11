from contextlib import closing

import pytest

from tangent_builder.library.store import Library


@pytest.fixture
def library():
    with closing(Library.open()) as opened:
        yield opened


@pytest.fixture
def other_window(library):
    with closing(Library.open()) as opened:
        yield opened
