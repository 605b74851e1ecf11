"""Damage systems borrowed from other games. None is a Tangent rule, and none changes a Tangent result."""

from functools import cache
from importlib import import_module
from typing import Any

from .interface import DamageSystem

_MODULES = {"force-blocked": "force_blocked", "zones-and-stress": "zones_and_stress", "action": "action"}
BORROWED = tuple(_MODULES)


@cache
def borrowed(system_id: str) -> DamageSystem[Any]:
    """Loaded on first use, so that Tangent's own odds never wait for it."""
    system: DamageSystem[Any] = import_module(f".{_MODULES[system_id]}", __name__).SYSTEM
    return system
