"""How many examples a property test tries. EFFORT multiplies them, for a longer run."""

import os

from hypothesis import settings

EFFORT = int(os.environ.get("EFFORT", 1))


def examples(count):
    return settings(max_examples=count * EFFORT)
