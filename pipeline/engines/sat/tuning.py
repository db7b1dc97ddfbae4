"""The numbers that steer the SAT engine. None of them bears on what is correct."""

CONFLICTS_A_SLICE = 2000  # between two looks at the run's goal
CONFLICTS_A_BRIEF_SLICE = 200  # the same in a neighbourhood, where the clock is watched closely
SLICES_WITHIN_HORIZON = 2  # these go to answers within the horizon, before an escape may move it
SLICES_BEFORE_RESTART = 10  # a tightened solver this silent is probably refuting; a new one can leave a proof
