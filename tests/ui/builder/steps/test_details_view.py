from tangent_builder.ui.shared.details import Details, DetailsView


def facts(count, word="Fact"):
    details = Details("Title")
    details.facts(((f"{word} {n}", "A few words " * 9) for n in range(count)), "Rules")
    return details


def test_details_keep_their_place_and_scroll_as_far_as_their_text(qtbot):
    qtbot.addWidget(view := DetailsView("Details"))
    view.resize(400, 300)
    view.show()
    bar = view.verticalScrollBar()
    view.show_details("one", facts(40))
    qtbot.waitUntil(lambda: bar.maximum() > 1000)
    bar.setValue(900)

    view.show_details("one", facts(40, "Rule"))
    qtbot.wait(30)
    assert bar.value() == 900
    assert "Rule 39" in view.toPlainText()

    view.show_details("two", facts(1))
    qtbot.waitUntil(lambda: bar.maximum() == 0 and not bar.isVisible())
    assert view.document().size().width() == view.viewport().width()
