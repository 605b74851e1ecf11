"""The Technology step."""

from .base import StepPage


class TechnologyPage(StepPage):
    pass
