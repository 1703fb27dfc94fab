"""Makes clexec feel native in Python; doc/python.md describes the result.

The parts in _clx/ add to the classes of the typelib in place, so nothing is exported here.
"""

from ._clx import Clx, arrays, calls, notebooks, protocols, reprs, wrappers  # noqa: F401

__all__: list[str] = []

try:
    from ._clx_docstrings import DOCSTRINGS
except ModuleNotFoundError:  # The override also works from the source tree alone.
    DOCSTRINGS = {}

try:
    from ._clx_native import add_short_cuts, interruptible
except ModuleNotFoundError:  # It is built only where PyGObject's headers are installed.
    from ._clx.interrupts import interruptible
    wrappers.wrap_all(interruptible, DOCSTRINGS)
else:
    wrappers.wrap_all(interruptible, DOCSTRINGS)
    add_short_cuts(Clx, calls.attach_cause)
