"""The numbers that steer the ILP engine. None of them bears on what is correct."""

FIRST_EFFORT = 3.0  # processor seconds for a call that looks within a horizon; doubled while calls fail
FIRST_PATIENCE = 20.0  # processor seconds before a call gives way to a far better goal from another engine
PATIENCE_GROWTH = 4  # each time that one does, so that little of the work is thrown away
SECONDS_BETWEEN_LOOKS = 0.25  # how often HiGHS reports its bound and its nodes
BRIEF_OVERRUN = 3  # a brief call is cut off once it has taken this many times its effort
CBC_SHARE_OF_TIME = 0.85  # CBC reports only when it ends, and it overruns its time limit

# HiGHS cannot be interrupted in any of these, and each can take many times as long as a brief call has.
LEFT_OUT_OF_BRIEF_CALLS = {
    "presolve": "off",
    "mip_detect_symmetry": False,
    "mip_find_analytic_centre": False,
    "mip_heuristic_run_rens": False,
    "mip_heuristic_run_rins": False,
    "mip_heuristic_run_root_reduced_cost": False,
}
