"""An answer that is rejected while it is still being read."""

from gridproof.pipeline.errors import InputError


class IllegalAnswer(InputError):
    """The file is readable, and what it shows cannot be an answer. `errors` are worded as the verifier's."""

    def __init__(self, *errors: str) -> None:
        super().__init__("; ".join(errors))
        self.errors = list(errors)
