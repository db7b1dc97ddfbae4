"""Exit statuses."""

RAN, REJECTED, BAD_INPUT, FAILED = 0, 1, 2, 3
PIPE_CLOSED = 141  # what a shell reports after SIGPIPE


def killed_by(signal_number: int) -> int:
    """What a shell reports for a command that this signal ended."""
    return 128 + signal_number
