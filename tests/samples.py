"""Known answers that the tests of the verifier, the readers and the judge share."""

from gridproof.pipeline.config import build_instance

LAYOUT_109 = [
    "IuuXiiiiiWWw",
    "IuXXX.N.WWww",
    "IuuXllNnWwwY",
    "I...lNNn..YY",
    "IxUUlNnnF.yY",
    "xxxUl.nFFFyY",
    "VxUU.T.Ff.yy",
    "V..zzTfff.yZ",
    "VVVzTTTf.ZZZ",
    "v.zz.p...Z.t",
    "v.PPPppL.ttt",
    "vvvPPppLLLLt",
]


def packing(**keys):
    return build_instance({"puzzle": "packing", "board": "12x12"} | keys)


def crosses(**keys):
    return build_instance({"puzzle": "crosses", "seed": None if "final" in keys else "XX/XX"} | keys)


def growth(**keys):
    return build_instance({"puzzle": "growth"} | keys)
