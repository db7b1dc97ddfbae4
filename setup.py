"""Gathers the top-level folders into one package. Everything else is in pyproject.toml.

The symbolic links in src/gridproof show the same layout to mypy and lint-imports. The build does not use
them, since a clone on Windows has none.
"""

from pathlib import Path

from setuptools import find_namespace_packages, setup
from setuptools.command.build_py import build_py

FOLDERS = ("encodings", "pipeline", "profiles", "reports")


class BuildWithSnakefile(build_py):
    def run(self) -> None:
        super().run()
        if not self.editable_mode:
            self.copy_file("Snakefile", str(Path(self.build_lib, "gridproof")))


subfolders = [
    f"{folder}.{subfolder}"
    for folder in FOLDERS
    for subfolder in find_namespace_packages(folder, exclude=["*__pycache__"])
]
setup(
    package_dir={"gridproof": "src/gridproof"} | {f"gridproof.{folder}": folder for folder in FOLDERS},
    packages=["gridproof", *(f"gridproof.{name}" for name in (*FOLDERS, *subfolders))],
    cmdclass={"build_py": BuildWithSnakefile},
)
