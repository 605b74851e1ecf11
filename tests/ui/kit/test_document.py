"""A document's history of steps."""

import gc
import weakref

from tangent_builder.ui.kit.document import Document


class Count(Document[int]):
    state = 0

    def _hold(self, state):
        self.state = state

    def _write(self):
        pass


def test_a_history_is_freed_once_whichever_part_the_collector_meets_first(qapp):
    document = Count()
    document._attach()
    for number in (1, 2, 3):
        document.change("Count", number)
    step, history = document.undo_stack.command(0), weakref.ref(document.undo_stack)
    del document
    gc.collect()  # Held by the step alone, the stack goes behind it in the collector's list.
    del step
    gc.collect()
    assert history() is None
