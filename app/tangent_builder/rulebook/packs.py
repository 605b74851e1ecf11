"""Loading rule packs from disk."""

from functools import cache, lru_cache
from pathlib import Path

from pydantic import ValidationError

from tangent_builder.bundled import RESOURCES

from .amendments import AS_PRINTED, Amendments
from .pack_fault import PackFault
from .rulebook import PackError, Rulebook
from .schema.pack import Pack

CORE = RESOURCES / "packs" / "core"


@cache
def core_rulebook() -> Rulebook:
    """The tests prove its references, so that every start need not."""
    return load_rulebook(CORE)


@lru_cache(maxsize=16)
def amended_rulebook(amendments: Amendments) -> Rulebook:
    """The core rules with a campaign's numbers and prices."""
    core = core_rulebook()
    return core if amendments == AS_PRINTED else Rulebook(core.packs, amendments)


def load_rulebook(folder: Path) -> Rulebook:
    return Rulebook([_read(path) for path in sorted(folder.glob("*.json"))])


def _read(path: Path) -> Pack:
    try:
        return Pack.model_validate_json(path.read_bytes())
    except ValidationError as error:
        first = error.errors()[0]
        place = ".".join(str(part) for part in first["loc"])
        raise PackError(PackFault(": ".join(filter(None, (str(path), place, first["msg"]))))) from None
