"""Clauses that forbid circular support."""

from collections.abc import Iterator, Sequence

from gridproof.encodings.model.constraints import FALSE, TRUE, Clause, Grounded, Model, first_rounds

MOST_LAYERED_SUPPORTS = 400_000


def ground(model: Model, constraint: Grounded) -> Iterator[Sequence[int]]:
    size = constraint.rounds * sum(map(len, constraint.supports.values()))
    return (_by_layers if size <= MOST_LAYERED_SUPPORTS else _by_binary_ranks)(model, constraint)


def _by_layers(model: Model, constraint: Grounded) -> Iterator[Sequence[int]]:
    """One layer of variables a round. They follow from the others, so a solver has no order to guess."""
    supports, rounds = constraint
    first = first_rounds(supports)
    before = dict.fromkeys(supports, FALSE)
    for now in range(1, rounds + 1):
        possible = [variable for variable in supports if first.get(variable, rounds + 1) <= now]
        layer = model.variables("by", "a variable is true and supported by this round", possible)
        conjunctions: dict[Clause, int] = {}
        for variable, by_now in layer.items():
            ways = []
            for support in supports[variable]:
                earlier = tuple(sorted(before.get(literal, literal) for literal in support))
                if FALSE in earlier:
                    continue
                if earlier not in conjunctions:
                    yield from _conjoin(model, earlier, conjunctions)
                ways.append(conjunctions[earlier])
            yield -by_now, variable
            yield -before[variable], by_now
            yield -by_now, *ways
            yield from ((-variable, -way, by_now) for way in ways)
        before |= layer
    yield from ((-variable, in_the_end) for variable, in_the_end in before.items())


def _conjoin(model: Model, literals: Clause, conjunctions: dict[Clause, int]) -> Iterator[Sequence[int]]:
    if len(literals) <= 1:
        conjunctions[literals] = literals[0] if literals else TRUE
        return
    both = conjunctions[literals] = model.variable("ready", "all of a support is there by this round")
    yield both, *(-literal for literal in literals)
    yield from ((-both, literal) for literal in literals)


def _by_binary_ranks(model: Model, constraint: Grounded) -> Iterator[Sequence[int]]:
    """Each variable's round as a binary number: weaker than layers, and much smaller."""
    supports, rounds = constraint
    digits = range(rounds.bit_length())
    ranks = {
        variable: [model.variable("rank", "a binary digit of a variable's round is 1") for _ in digits]
        for variable in supports
    }
    for variable, ways in supports.items():
        chosen = model.variables("uses", "a variable rests on this support", ways)
        yield -variable, *chosen.values()
        needed = dict.fromkeys(literal for way in ways for literal in way)
        after = model.variables("after", "a variable comes after this literal", needed)
        yield from ((-uses, after[literal]) for way, uses in chosen.items() for literal in way)
        for literal, is_after in after.items():
            yield -is_after, literal
            if literal in ranks:
                yield from _below(model, ranks[literal], ranks[variable], is_after)


def _below(model: Model, low: Sequence[int], high: Sequence[int], when: int) -> Iterator[Sequence[int]]:
    for low_digit, high_digit in zip(low, high, strict=True):
        rest = model.variable("below", "the later digits of one rank are below another's")
        yield -when, -low_digit, high_digit
        yield -when, -low_digit, rest
        yield -when, high_digit, rest
        when = rest
    yield (-when,)
