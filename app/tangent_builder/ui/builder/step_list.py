"""The builder's steps, in the rulebook's order."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from tangent_builder.ui.shared.editor import Editor

from .advancement.page import AdvancementPage
from .steps.abilities import AbilitiesPage
from .steps.augmentations import AugmentationsPage
from .steps.background.page import BackgroundPage
from .steps.base import PageId, StepPage
from .steps.concept import ConceptPage
from .steps.perks import DisadvantagesPage, FeaturesPage
from .steps.person.page import PersonPage
from .steps.powers.page import PowersPage
from .steps.property.page import PropertyPage
from .steps.review import ReviewPage
from .steps.skills.page import SkillsPage
from .steps.technology import TechnologyPage
from .steps.vitality import VitalityPage


@dataclass(frozen=True)
class StepInfo:
    id: PageId
    title: str
    hint: str
    create: Callable[[Editor], StepPage]


def _companions_page(editor: Editor) -> StepPage:
    """It is large, and most characters never open it."""
    from .steps.companions.page import CompanionsPage

    return CompanionsPage(editor)


STEPS: tuple[StepInfo, ...] = (
    StepInfo("concept", "Concept", "Who is this? A name and a line or two are enough to start.", ConceptPage),
    StepInfo(
        "species",
        "Species",
        "The body and the gifts that you are born with.",
        partial(BackgroundPage, kind="species"),
    ),
    StepInfo(
        "origin",
        "Origin",
        "Where you grew up gives skill points and traits.",
        partial(BackgroundPage, kind="origin"),
    ),
    StepInfo(
        "faction",
        "Faction",
        "Your people give skill points and cheaper features.",
        partial(BackgroundPage, kind="faction"),
    ),
    StepInfo(
        "occupation",
        "Occupation",
        "Your work gives skill points, traits and cheaper features.",
        partial(BackgroundPage, kind="occupation"),
    ),
    StepInfo("technology", "Technology", "What your people can build, teach and sell.", TechnologyPage),
    StepInfo("abilities", "Abilities", "Each ability lifts its check and all of its skills.", AbilitiesPage),
    StepInfo("vitality", "Body and movement", "How much you can take, and how fast you go.", VitalityPage),
    StepInfo("disadvantages", "Disadvantages", "Optional flaws that give you more BP.", DisadvantagesPage),
    StepInfo("features", "Features", "Talents and training that set you apart.", FeaturesPage),
    StepInfo("skills", "Skills", "Spend the free points of each pool first, then BP.", SkillsPage),
    StepInfo("augmentations", "Augmentations", "Optional implants and grafts.", AugmentationsPage),
    StepInfo(
        "property",
        "Property",
        "Weapons, armor and gear. They cost no BP; Wealth sets the limit.",
        PropertyPage,
    ),
    StepInfo("powers", "Powers", "Disciplines, invocations and special abilities.", PowersPage),
    StepInfo(
        "companions", "Companions", "Beasts, drones and vehicles that travel with you.", _companions_page
    ),
    StepInfo("person", "Person", "A face, a character and a past.", PersonPage),
    StepInfo("review", "Review", "The verdict, and where every BP went.", ReviewPage),
    StepInfo(
        "advancement",
        "Advancement",
        "The points that you earn in play, and what they bought.",
        AdvancementPage,
    ),
)
