"""The builder's steps. Each one's module is imported when it is first shown."""

from importlib import import_module
from typing import NamedTuple, get_args

from tangent_builder.character.model import BackgroundKind
from tangent_builder.ui.shared.editor import Editor

from .steps.base import PageId, StepPage


class StepInfo(NamedTuple):
    id: PageId
    title: str
    hint: str
    page: str
    """Its page's module within this package, a colon, and its class."""

    def create(self, editor: Editor) -> StepPage:
        module, name = self.page.split(":")
        make = getattr(import_module(f".{module}", __package__), name)
        page: StepPage = make(editor, self.id) if self.id in get_args(BackgroundKind) else make(editor)
        return page


_BACKGROUND = "steps.background.page:BackgroundPage"
# Each comes after what it rests on: features ask for ranks, and gear and companions for both.
STEPS: tuple[StepInfo, ...] = (
    StepInfo(
        "concept",
        "Concept",
        "Who is this? A name and a line or two are enough to start.",
        "steps.concept:ConceptPage",
    ),
    StepInfo("species", "Species", "The body and the gifts that you are born with.", _BACKGROUND),
    StepInfo("origin", "Origin", "Where you grew up gives skill points and traits.", _BACKGROUND),
    StepInfo("faction", "Faction", "Your people give skill points and cheaper features.", _BACKGROUND),
    StepInfo(
        "occupation", "Occupation", "Your work gives skill points, traits and cheaper features.", _BACKGROUND
    ),
    StepInfo(
        "technology",
        "Technology",
        "What your people can build, teach and sell.",
        "steps.technology:TechnologyPage",
    ),
    StepInfo(
        "abilities",
        "Abilities",
        "Each ability lifts its check and all of its skills.",
        "steps.abilities:AbilitiesPage",
    ),
    StepInfo(
        "vitality",
        "Body and movement",
        "How much you can take, and how fast you go.",
        "steps.vitality:VitalityPage",
    ),
    StepInfo(
        "disadvantages",
        "Disadvantages",
        "Optional flaws that give you more BP.",
        "steps.perks:DisadvantagesPage",
    ),
    StepInfo(
        "skills",
        "Skills",
        "Set each rank. Free points pay where they can, then BP.",
        "steps.skills.page:SkillsPage",
    ),
    StepInfo("features", "Features", "Talents and training that set you apart.", "steps.perks:FeaturesPage"),
    StepInfo(
        "powers", "Powers", "Disciplines, invocations and special abilities.", "steps.powers.page:PowersPage"
    ),
    StepInfo(
        "augmentations",
        "Augmentations",
        "Optional implants and grafts.",
        "steps.augmentations:AugmentationsPage",
    ),
    StepInfo(
        "property",
        "Property",
        "Weapons, armor and gear. They cost no BP; Wealth sets the limit.",
        "steps.property.page:PropertyPage",
    ),
    StepInfo(
        "companions",
        "Companions",
        "Beasts, drones and vehicles that travel with you.",
        "steps.companions.page:CompanionsPage",
    ),
    StepInfo("person", "Person", "A face, a character and a past.", "steps.person.page:PersonPage"),
    StepInfo(
        "review",
        "Review",
        "Your sheet. Click a number to go to where it is changed.",
        "steps.review:ReviewPage",
    ),
    StepInfo(
        "advancement",
        "Advancement",
        "The points that you earn in play, and what they bought.",
        "advancement.page:AdvancementPage",
    ),
)
GROUPS: dict[PageId, str] = {
    "concept": "Who you are",
    "abilities": "What you can do",
    "augmentations": "What you have",
    "person": "Your story",
}
"""The heading of each group, by its first step."""
ROWS: dict[str, int] = {step.id: row for row, step in enumerate(STEPS)}
