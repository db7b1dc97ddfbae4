"""An estimate and its interval, from independent passes that each sample a count without bias."""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np

FEWEST_PASSES = 6


def summarise(totals: Sequence[float], widths: Sequence[int]) -> dict[str, Any]:
    """The mean, weighted by width, with a t interval on the log scale.

    The upper margin is doubled: a few passes usually miss the rare large totals, and so look too low and
    too steady at once.
    """
    shares = np.array(widths) / sum(widths)
    mean = float(shares @ totals)
    freedom = 1 / float(shares @ shares) - 1
    error = math.sqrt(float(shares**2 @ (np.array(totals) / mean - 1) ** 2) * (freedom + 1) / freedom)
    quantile = (
        1.96 + 2.38 / freedom + 3.4 / freedom**2
    )  # Student's, to within 1% from 4 degrees of freedom on
    factor = math.exp(quantile * error)
    return {
        "value": mean,
        "low": mean / factor,
        "high": mean * factor**2,
        "confidence": 0.95,
        "samples": len(totals),
        "method": "priority sampling, layer by layer",
    }
