import os

from gridproof.pipeline.loop.scratch import PREFIX, open_scratch


def test_a_run_removes_abandoned_scratch_folders_and_no_other(tmp_path, monkeypatch):
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    abandoned, foreign = tmp_path / f"{PREFIX}old", tmp_path / "gridproof-notes"
    with open_scratch() as working:
        in_use = working.new_folder().parent
        for folder in (abandoned, foreign, in_use):
            folder.mkdir(exist_ok=True)
            os.utime(folder, (0, 0))
        with open_scratch():
            assert (abandoned.exists(), foreign.exists(), in_use.exists()) == (False, True, True)
    assert list(tmp_path.iterdir()) == [foreign]
