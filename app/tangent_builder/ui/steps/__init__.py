"""The builder's steps, in the rulebook's order."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

from tangent_builder.campaign.findings import Finding, Step
from tangent_builder.character.model import BackgroundKind
from tangent_builder.ui.editor import Editor

from .base import StepPage

PageId = Step | Literal["advancement"]


@dataclass(frozen=True)
class StepInfo:
    id: PageId
    title: str
    hint: str
    create: Callable[[Editor], StepPage]
    """Imports the page's module only when called, so that the window opens sooner."""


def _concept(editor: Editor) -> StepPage:
    from .concept import ConceptPage

    return ConceptPage(editor)


def _background(kind: BackgroundKind) -> Callable[[Editor], StepPage]:
    def create(editor: Editor) -> StepPage:
        from .background import BackgroundPage

        return BackgroundPage(editor, kind)

    return create


def _abilities(editor: Editor) -> StepPage:
    from .abilities import AbilitiesPage

    return AbilitiesPage(editor)


def _vitality(editor: Editor) -> StepPage:
    from .vitality import VitalityPage

    return VitalityPage(editor)


def _disadvantages(editor: Editor) -> StepPage:
    from .perks import DisadvantagesPage

    return DisadvantagesPage(editor)


def _features(editor: Editor) -> StepPage:
    from .perks import FeaturesPage

    return FeaturesPage(editor)


def _skills(editor: Editor) -> StepPage:
    from .skills import SkillsPage

    return SkillsPage(editor)


def _technology(editor: Editor) -> StepPage:
    from .technology import TechnologyPage

    return TechnologyPage(editor)


def _augmentations(editor: Editor) -> StepPage:
    from .augmentations import AugmentationsPage

    return AugmentationsPage(editor)


def _property(editor: Editor) -> StepPage:
    from .property import PropertyPage

    return PropertyPage(editor)


def _powers(editor: Editor) -> StepPage:
    from .powers import PowersPage

    return PowersPage(editor)


def _person(editor: Editor) -> StepPage:
    from .person import PersonPage

    return PersonPage(editor)


def _review(editor: Editor) -> StepPage:
    from tangent_builder.ui.review import ReviewPage

    return ReviewPage(editor)


def _advancement(editor: Editor) -> StepPage:
    from tangent_builder.ui.advancement.page import AdvancementPage

    return AdvancementPage(editor)


def page_of(finding: Finding) -> PageId:
    return "advancement" if finding.place[0] == "awards" else finding.step


STEPS: tuple[StepInfo, ...] = (
    StepInfo("concept", "Concept", "Who is this? A name and a line or two are enough to start.", _concept),
    StepInfo("species", "Species", "The body and the gifts that you are born with.", _background("species")),
    StepInfo("origin", "Origin", "Where you grew up gives skill points and traits.", _background("origin")),
    StepInfo(
        "faction", "Faction", "Your people give skill points and cheaper features.", _background("faction")
    ),
    StepInfo(
        "occupation",
        "Occupation",
        "Your work gives skill points, traits and cheaper features.",
        _background("occupation"),
    ),
    StepInfo("technology", "Technology", "What your people can build, teach and sell.", _technology),
    StepInfo("abilities", "Abilities", "Each ability lifts its check and all of its skills.", _abilities),
    StepInfo("vitality", "Body and movement", "How much you can take, and how fast you go.", _vitality),
    StepInfo("disadvantages", "Disadvantages", "Optional flaws that give you more BP.", _disadvantages),
    StepInfo("features", "Features", "Talents and training that set you apart.", _features),
    StepInfo("skills", "Skills", "Spend the free points of each pool first, then BP.", _skills),
    StepInfo("augmentations", "Augmentations", "Optional implants and grafts.", _augmentations),
    StepInfo(
        "property", "Property", "Weapons, armor and gear. They cost no BP; Wealth sets the limit.", _property
    ),
    StepInfo("powers", "Powers", "Disciplines, invocations and special abilities.", _powers),
    StepInfo("person", "Person", "A face, a past, and who travels with you.", _person),
    StepInfo("review", "Review", "The verdict, and where every BP went.", _review),
    StepInfo(
        "advancement", "Advancement", "The points that you earn in play, and what they bought.", _advancement
    ),
)
