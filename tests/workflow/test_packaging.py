import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

CHECKOUT = Path(__file__).parents[2]
FOLDERS = ("encodings", "pipeline", "profiles", "reports")
OWN_FILES = ("__init__.py", "__main__.py", "py.typed")


def clone_without_links(clone):
    """As git makes it on Windows: each link is a file that holds the link's target."""
    for folder in FOLDERS:
        shutil.copytree(CHECKOUT / folder, clone / folder, ignore=shutil.ignore_patterns("__pycache__"))
    (clone / "src/gridproof").mkdir(parents=True)
    top_files = ("Snakefile", "setup.py", "pyproject.toml", "MANIFEST.in", "README.md")
    for name in (*top_files, *(f"src/gridproof/{name}" for name in OWN_FILES)):
        shutil.copy(CHECKOUT / name, clone / name)
    for name in (*FOLDERS, "Snakefile"):
        (clone / "src/gridproof" / name).write_text(f"../../{name}")


@pytest.mark.slow
def test_a_clone_without_links_builds_a_package_with_every_file(tmp_path):
    clone_without_links(tmp_path)
    files = [file for folder in FOLDERS for file in (tmp_path / folder).rglob("*") if file.is_file()]
    # This builds the source archive, and then the wheel from that.
    subprocess.run([sys.executable, "-m", "build", "--no-isolation"], cwd=tmp_path, check=True)
    with zipfile.ZipFile(next(tmp_path.glob("dist/*.whl"))) as wheel:
        packed = {name.removeprefix("gridproof/") for name in wheel.namelist() if "dist-info" not in name}
        assert wheel.read("gridproof/Snakefile") == (CHECKOUT / "Snakefile").read_bytes()
    assert packed == {"Snakefile", *OWN_FILES, *(file.relative_to(tmp_path).as_posix() for file in files)}


def test_encodings_cannot_hide_the_standard_librarys_package_of_that_name():
    assert not (CHECKOUT / "encodings/__init__.py").exists()
