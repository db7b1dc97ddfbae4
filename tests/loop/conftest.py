import sys
from types import SimpleNamespace

import pytest

from gridproof.pipeline.loop import policy
from gridproof.pipeline.puzzles import PUZZLES


@pytest.fixture
def engines(monkeypatch):
    """Replace the packing engines: each by a generator function, or by the name of a stand-in module.

    Those not named refuse every instance.
    """

    def install(**replacements):
        monkeypatch.setattr(policy, "HEAD_START", 0)
        for name in PUZZLES["packing"].engines:
            steps = replacements.get(name)
            module = f"loop.stand_ins.{steps}" if isinstance(steps, str) else f"scripted_{name}"
            if not isinstance(steps, str):
                reason = None if steps else "It is switched off."
                engine = SimpleNamespace(
                    BLOCKING=False, steps=steps, refusal=lambda *_, reason=reason: reason
                )
                monkeypatch.setitem(sys.modules, module, engine)
            monkeypatch.setitem(PUZZLES["packing"].engines, name, module)

    return install
