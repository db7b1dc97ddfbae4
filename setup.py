"""Everything but this check is in pyproject.toml."""

from pathlib import Path

from setuptools import setup

if not (Path(__file__).parent / "src/gridproof/pipeline").is_dir():
    raise SystemExit(
        "src/gridproof holds symbolic links, and this copy has plain files in their place, so the package "
        "would be empty. Clone again with `git clone -c core.symlinks=true`."
    )

setup()
