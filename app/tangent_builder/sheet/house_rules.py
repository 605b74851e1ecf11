"""A campaign's house rules on paper, to hand to its players."""

from reportlab.platypus import Flowable

from tangent_builder.campaign.campaign import Campaign
from tangent_builder.reports.house_rules import house_rules

from .layout.columns import section
from .layout.text import LARGE, Style, Text, bold
from .render import TITLE_LETTERS, Paper, printed
from .words import shortened

_READING = Style(10, 13)


def render_house_rules(campaign: Campaign, paper: Paper = "letter") -> bytes:
    title = shortened(campaign.name.strip() or "House rules", TITLE_LETTERS)
    story: list[Flowable] = [Text(LARGE, title, after=10)]
    for part in house_rules(campaign):
        lines = [Text(_READING, bold(name and f"{name}  "), text, after=4) for name, text in part.lines]
        story.append(section(part.title, lines, 2 if part.brief else 1))
    pages = printed(story, title, paper)
    pages.setSubject("Tangent house rules")
    return pages.pdf()
