"""An empty window of our size. With an argument, that module is imported first."""

import sys
from time import process_time

from .readings import finish

if sys.argv[1:]:
    __import__(sys.argv[1])

from PySide6.QtWidgets import QApplication, QMainWindow


class Bare(QMainWindow):
    painted = False

    def paintEvent(self, event):
        self.painted = True


app = QApplication([])
window = Bare()
window.resize(1280, 720)
window.show()
while not window.painted:
    app.processEvents()
finish(ready=process_time())
