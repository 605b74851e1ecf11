"""The rules of the source's layout that import-linter cannot hold."""

import ast
from collections import Counter, defaultdict
from pathlib import Path

import pytest

import tangent_builder

PACKAGE = Path(tangent_builder.__file__).parent
MOST_FILES = MOST_LATE_IMPORTS = 25


@pytest.fixture(scope="module")
def modules():
    return {path.relative_to(PACKAGE): ast.parse(path.read_bytes()) for path in PACKAGE.rglob("*.py")}


def test_no_public_class_name_is_used_twice_outside_the_damage_systems(modules):
    homes = defaultdict(list)
    for path, module in modules.items():
        for node in ast.walk(module) if path.parts[0] != "damage_systems" else ():
            if isinstance(node, ast.ClassDef) and not node.name.startswith("_"):
                homes[node.name].append(path.as_posix())
    assert "Rulebook" in homes
    assert {name: paths for name, paths in homes.items() if len(paths) > 1} == {}


def test_no_folder_of_code_has_more_than_25_files():
    files = Counter(path.parent for root in (PACKAGE, Path(__file__).parent) for path in root.rglob("*.py"))
    assert PACKAGE in files
    assert {folder: count for folder, count in files.items() if count > MOST_FILES} == {}


def test_at_most_25_imports_are_inside_functions(modules):
    late = {
        f"{path}:{node.lineno}"
        for path, module in modules.items()
        for function in ast.walk(module)
        if isinstance(function, ast.FunctionDef | ast.AsyncFunctionDef)
        for node in ast.walk(function)
        if isinstance(node, ast.Import | ast.ImportFrom)
    }
    assert 0 < len(late) <= MOST_LATE_IMPORTS, sorted(late)
