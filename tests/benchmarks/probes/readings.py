"""A probe's readings. This imports next to nothing, so that it weighs on neither side."""

import os


def peak_memory():
    """In MB. `getrusage` would count the process that started this one."""
    with open("/proc/self/status") as status:  # noqa: PTH123
        return next(int(line.split()[1]) for line in status if line.startswith("VmHWM")) / 1024


def finish(**readings):
    import json

    print(json.dumps(readings | {"memory": peak_memory()}), flush=True)
    os._exit(0)
