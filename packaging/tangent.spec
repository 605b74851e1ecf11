# PyInstaller's recipe for all three systems. build.py runs it.
import plistlib
import sys
from importlib.metadata import version
from pathlib import Path

from PyInstaller.utils.hooks import copy_metadata

sys.path.insert(0, SPECPATH)
from contents import UNUSED_MODULES, is_shipped
from notices import write_notices

HERE = Path(SPECPATH)
APP, RESOURCES = HERE.parent / "app", HERE.parent / "resources"
MIGRATIONS = Path("tangent_builder/library/migrations")
ICON = str(Path(workpath).parent / "icon.png")

# Some are imported by name, which PyInstaller cannot follow.
modules = [
    ".".join(file.relative_to(APP).with_suffix("").parts).removesuffix(".__init__")
    for file in APP.rglob("*.py")
    if file.stem.isidentifier() and file.stem != "__main__"
]
# Alembic reads these as files.
scripts = [(str(file), str(file.parent.relative_to(APP))) for file in (APP / MIGRATIONS).rglob("*.py")]

found = Analysis(
    [str(HERE / "launch.py")],
    pathex=[str(APP)],
    hiddenimports=modules,
    datas=[
        (str(RESOURCES), "tangent_builder/resources"),
        (str(HERE.parent / "docs" / "rules.md"), "tangent_builder/resources/help"),
        *scripts,
        *copy_metadata("tangent-builder"),
    ],
    excludes=UNUSED_MODULES,
    # The JSON Schema of a pack takes the meaning of each key from their docstrings.
    module_collection_mode={"tangent_builder.rulebook.schema": "pyz+py"},
)
files = [entry for entry in found.binaries + found.datas if is_shipped(*entry[:2])]
sources = [source for _, source, _ in [*files, *found.pure, *found.scripts] if source]
for notice in write_notices(sources, Path(workpath) / "licenses"):
    files.append((f"tangent_builder/resources/licenses/{notice.name}", str(notice), "DATA"))

archive = PYZ(found.pure)


def program(name, console):
    icon = None if sys.platform == "linux" else ICON
    return EXE(archive, found.scripts, exclude_binaries=True, name=name, console=console, icon=icon, upx=False)


# Windows and macOS have one kind of program for windows and another for terminals.
programs = [program("tangent", console=True)]
if sys.platform != "linux":
    programs.insert(0, program("Tangent Builder", console=False))
folder = COLLECT(*programs, files, name="tangent-builder", upx=False)

if sys.platform == "darwin":
    BUNDLE(
        folder,
        name="Tangent Builder.app",
        icon=ICON,
        version=version("tangent-builder"),
        bundle_identifier="app.tangent-builder",
        info_plist=plistlib.loads((HERE / "macos" / "Info.plist").read_bytes()),
    )
