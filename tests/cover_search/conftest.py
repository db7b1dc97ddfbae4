import pytest

from gridproof.pipeline.engines import cover_search, packing


@pytest.fixture
def only_cover_search(monkeypatch):
    """Also for the plain sets that the bitboard search would take."""
    monkeypatch.setattr(packing, "chosen_search", lambda puzzle, settings: cover_search)
