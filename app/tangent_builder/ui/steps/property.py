"""The Property step."""

from .base import StepPage


class PropertyPage(StepPage):
    pass
