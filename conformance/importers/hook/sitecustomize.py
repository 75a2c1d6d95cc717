"""Starts the recorder in an interpreter that has this folder on its PYTHONPATH.

The script then runs as `python SCRIPT` runs it, and the processes that it starts are recorded too.
"""

import os
import sys


def _start() -> None:
    import conformance_recorder

    conformance_recorder.wait_for_paddle()
    here = os.path.dirname(os.path.abspath(__file__))
    sys.path[:] = [folder for folder in sys.path if os.path.abspath(folder) != here]
    # The interpreter may have a sitecustomize of its own, which this one has hidden.
    ours = sys.modules.pop(__name__)
    try:
        __import__(__name__)
    except ImportError as error:
        if error.name != __name__:
            raise
    finally:
        sys.modules.setdefault(__name__, ours)


_start()
