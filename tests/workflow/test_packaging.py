import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

CHECKOUT = Path(__file__).parents[2]


def test_the_package_data_patterns_cover_every_file():
    with (CHECKOUT / "pyproject.toml").open("rb") as file:
        patterns = ["*.py", *tomllib.load(file)["tool"]["setuptools"]["package-data"]["*"]]
    folders = [path for path in (CHECKOUT / "src/gridproof").iterdir() if path.is_dir()]
    files = [file for folder in folders for file in folder.rglob("*.*") if "__pycache__" not in file.parts]
    assert any(file.suffix == ".smk" for file in files)
    assert [file for file in files if not any(map(file.match, patterns))] == []


def test_a_clone_without_links_refuses_to_build(tmp_path):
    (tmp_path / "src/gridproof").mkdir(parents=True)
    (tmp_path / "src/gridproof/pipeline").write_text("../../pipeline")
    run = subprocess.run([sys.executable, shutil.copy(CHECKOUT / "setup.py", tmp_path)], capture_output=True)
    assert run.returncode == 1 and b"core.symlinks" in run.stderr
