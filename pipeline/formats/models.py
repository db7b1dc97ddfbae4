"""What a stand-alone solver prints for an exported formula or program, as the set of true variables."""

import re
from collections.abc import Sequence

from gridproof.pipeline.errors import InputError
from gridproof.pipeline.formats.lp_solutions import read_lp_solution
from gridproof.pipeline.formats.messages import quoted

STATUS = re.compile(
    r"(?:s\s+|c\s+(?=UNKNOWN))?(SAT|SATISFIABLE|UNSAT|UNSATISFIABLE|UNKNOWN|INDET|INDETERMINATE)"
)
LITERAL = re.compile(r"0|-?[1-9][0-9]{0,9}")


def read_model(text: str) -> set[int] | None:
    """None if the text is not a solver's output."""
    solution = read_lp_solution(text)
    return _read_sat_model(text) if solution is None else solution


def _read_sat_model(text: str) -> set[int] | None:
    """The competition's `s` and `v` lines, MiniSat's file, or bare literals."""
    lines = list(filter(None, map(str.strip, text.split("\n"))))
    status = next((match[1] for line in lines if (match := STATUS.fullmatch(line))), None)
    if status and not status.startswith("SAT"):
        raise InputError(f"the solver's output says {status}, and holds no model")
    v_lines = [line[1:] for line in lines if line.split(maxsplit=1)[0] == "v"]
    bare_lines = [line for line in lines if not STATUS.fullmatch(line) and line.split(maxsplit=1)[0] != "c"]
    words = " ".join(v_lines or bare_lines).split()
    if not status and not _is_unannounced_model(words, v_lines or bare_lines):
        return None
    return _true_variables(words)


def _is_unannounced_model(words: Sequence[str], lines: Sequence[str]) -> bool:
    """Unlike a grid of digits, a model names each variable once. Unlike moves, it is not `x y` lines."""
    if not words or not all(map(LITERAL.fullmatch, words)) or all(len(line.split()) == 2 for line in lines):
        return False
    has_false_variables = any(word.startswith("-") for word in words)
    is_one_ended_line = len(lines) == 1 and len(words) > 3 and words[-1] == "0"
    return has_false_variables or (is_one_ended_line and len(set(words)) == len(words))


def _true_variables(words: Sequence[str]) -> set[int]:
    if not words:
        raise InputError("the solver's output has no literals; run the solver so that it prints its model")
    for word in words:
        if not LITERAL.fullmatch(word):
            raise InputError(f"the model holds {quoted(word)}, which is not a literal")
    if "0" in words[:-1]:
        raise InputError("the model goes on after its closing 0; give one model in a file")
    literals = set(map(int, words))
    true_variables = {literal for literal in literals if literal > 0}
    if both := [variable for variable in true_variables if -variable in literals]:
        raise InputError(f"the model makes variable {min(both)} both true and false")
    return true_variables
