import runpy

from gridproof.pipeline.engines.source_stamp import stamped


def test_a_kernel_gets_a_new_name_when_a_file_beside_it_changes(tmp_path):
    def name_with(neighbour, folder):
        folder.mkdir()
        (folder / "kernel.py").write_text("def kernel(): pass")
        (folder / "neighbour.py").write_text(neighbour)
        return stamped(runpy.run_path(str(folder / "kernel.py"))["kernel"]).__qualname__

    assert name_with("A = 1", tmp_path / "first") == name_with("A = 1", tmp_path / "same")
    assert name_with("A = 1", tmp_path / "before") != name_with("A = 2", tmp_path / "after")
