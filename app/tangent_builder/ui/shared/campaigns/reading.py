"""A campaign's pitch and rules, for a player to read."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QVBoxLayout, QWidget

from tangent_builder.campaign.campaign import Campaign
from tangent_builder.reports.house_rules import house_rules
from tangent_builder.ui.kit.widgets import button, size_dialog
from tangent_builder.ui.shared.details import Details, DetailsView


class HouseRulesDialog(QDialog):
    def __init__(self, parent: QWidget, campaign: Campaign) -> None:
        super().__init__(parent.window())
        self.setWindowTitle("House rules")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        size_dialog(self, 680, 580)
        details, self.view = Details(campaign.name), DetailsView("House rules")
        for section in house_rules(campaign):
            details.heading(section.title)
            for name, text in section.lines:
                if name:
                    details.labelled([(name, text or "no description")])
                else:
                    details.text(text)
        self.view.show_details(campaign.id, details)
        column = QVBoxLayout(self)
        column.setContentsMargins(20, 16, 20, 16)
        column.addWidget(self.view, 1)
        column.addWidget(button("Close", "primary", self.accept), 0, Qt.AlignmentFlag.AlignRight)
