"""Where the desktop app starts."""

import os
import sys

from tangent_builder.cli import main

if sys.platform == "linux":
    # PyInstaller points these at the app's own libraries. A PDF viewer that the app starts would
    # load them in place of the system's. This process has read the first, and needs no others.
    os.environ.pop("LD_LIBRARY_PATH", None)
    if "LD_LIBRARY_PATH_ORIG" in os.environ:
        os.environ["LD_LIBRARY_PATH"] = os.environ.pop("LD_LIBRARY_PATH_ORIG")
    os.environ.pop("QT_PLUGIN_PATH", None)
    os.environ.pop("QML2_IMPORT_PATH", None)

main()
