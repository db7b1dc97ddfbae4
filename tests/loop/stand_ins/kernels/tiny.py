from gridproof.pipeline.jit.decorators import kernel


@kernel
def double(number):
    return 2 * number
