import gc
import weakref
from threading import Event, current_thread, main_thread

from PySide6.QtCore import QObject

from tangent_builder.ui.kit.worker import Worker


def test_only_the_latest_request_is_answered_and_on_the_windows_thread(qtbot):
    owner, go_on, answers = QObject(), Event(), []
    worker = Worker(owner)
    worker.start(go_on.wait, answers.append)
    worker.start(current_thread, lambda work: answers.append((work.result(), current_thread())))
    go_on.set()
    qtbot.waitUntil(worker.is_idle)
    ((worked_on, answered_on),) = answers
    assert worked_on is not main_thread()
    assert answered_on is main_thread()


def test_the_works_error_goes_to_whoever_asked(qapp):
    owner, errors = QObject(), []
    worker = Worker(owner)
    worker.start(lambda: 1 / 0, lambda work: errors.append(type(work.exception())))
    worker.wait()
    assert errors == [ZeroDivisionError]


def test_garbage_is_freed_on_the_windows_thread_however_much_the_work_makes(qtbot):
    owner, dropped, freed_on = QObject(), Event(), []

    def work():
        dropped.wait()
        return [[] for _ in range(100_000)]

    worker = Worker(owner)
    worker.start(work, lambda _: None)
    gc.collect()  # So that the next collection is one that the work brings on.
    garbage = QObject()
    garbage.itself = garbage
    weakref.finalize(garbage, lambda: freed_on.append(current_thread()))
    del garbage
    dropped.set()
    worker.wait()
    qtbot.waitUntil(lambda: bool(freed_on) and gc.isenabled())
    assert freed_on == [main_thread()]
