"""The rules of the source's layout that import-linter cannot hold."""

import ast
import re
import sys
import tomllib
from collections import Counter, defaultdict
from importlib.metadata import packages_distributions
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


def test_no_list_knows_the_delete_key_by_one_name_only(modules):
    """A Mac's sends Backspace, so lists go by `DELETE_KEYS`."""
    naming = {
        path.as_posix()
        for path, module in modules.items()
        for node in ast.walk(module)
        if isinstance(node, ast.Attribute) and node.attr == "Key_Delete"
    }
    assert naming == {"ui/kit/focus.py"}


def plain_name(requirement):
    return re.match(r"[\w-]+", requirement)[0].lower().replace("_", "-")


def test_the_project_declares_what_it_imports(modules):
    project = tomllib.loads((Path(__file__).parents[1] / "pyproject.toml").read_text(encoding="utf-8"))
    declared = {plain_name(line) for line in project["project"]["dependencies"] if ";" not in line}
    names = set()
    for node in (node for module in modules.values() for node in ast.walk(module)):
        if isinstance(node, ast.Import):
            names |= {each.name for each in node.names}
        elif isinstance(node, ast.ImportFrom) and not node.level:
            names.add(node.module)
    others = {name.partition(".")[0] for name in names} - sys.stdlib_module_names - {PACKAGE.name}
    homes = packages_distributions()
    assert "PySide6" in others
    assert {name for name in others if declared.isdisjoint(map(plain_name, homes[name]))} == set()
