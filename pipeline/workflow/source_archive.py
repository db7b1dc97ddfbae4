"""The running gridproof as an archive that pip installs, for a site that names no repository.

It is made from the imported package, so a clone and an installed copy give the same one, and no config,
record or result can get into it.
"""

import gzip
import io
import json
import tarfile
from importlib import metadata
from pathlib import Path

import gridproof.pipeline

SUFFIXES = (".py", ".smk", ".yaml", ".html", ".css", ".js", ".svg", ".npz", ".json")
FOLDERS = ("encodings", "pipeline", "reports", "profiles")
LICENCE = "licenses/LICENSE"
PYPROJECT = """\
[build-system]
requires = ["setuptools>=77"]
build-backend = "setuptools.build_meta"

[project]
name = "gridproof"
version = {version}
license = {licence}
requires-python = {python}
dependencies = {dependencies}

[project.scripts]
gridproof = {script}

[tool.setuptools.packages.find]
where = ["src"]

[tool.setuptools.package-data]
"*" = ["*"]
"""


def package_files() -> dict[str, Path]:
    """By their paths inside the package."""
    beside_the_code = Path(gridproof.pipeline.__file__).parents[1]  # in a clone, this may be the clone itself
    files = {path.name: path for path in Path(gridproof.__file__).parent.glob("*.py")}
    files["Snakefile"] = beside_the_code / "Snakefile"
    for folder in FOLDERS:
        wanted = (path for path in (beside_the_code / folder).rglob("*") if path.suffix in SUFFIXES)
        files |= {path.relative_to(beside_the_code).as_posix(): path for path in wanted}
    return dict(sorted(files.items()))


def source_archive() -> bytes:
    """A .tar.gz with no dates, so that the same code gives the same bytes."""
    # Building leaves a second description in the clone, which lacks the licence.
    installed = max(metadata.distributions(name="gridproof"), key=lambda one: bool(one.read_text(LICENCE)))
    contents = {f"src/gridproof/{name}": path.read_bytes() for name, path in package_files().items()}
    contents["pyproject.toml"] = _pyproject(installed).encode()
    contents["LICENSE"] = (installed.read_text(LICENCE) or "").encode()
    packed = io.BytesIO()
    with tarfile.open(fileobj=packed, mode="w") as archive:
        for name, content in contents.items():
            member = tarfile.TarInfo(f"gridproof-{gridproof.__version__}/{name}")
            member.size = len(content)
            archive.addfile(member, io.BytesIO(content))
    return gzip.compress(packed.getvalue(), compresslevel=6, mtime=0)


def _pyproject(installed: metadata.Distribution) -> str:
    fields = {
        "version": gridproof.__version__,
        "licence": installed.metadata["License-Expression"],
        "python": installed.metadata["Requires-Python"],
        "dependencies": [one for one in installed.requires or () if "extra ==" not in one],
        "script": installed.entry_points["gridproof"].value,
    }
    # JSON's strings and lists are also TOML's.
    return PYPROJECT.format_map({key: json.dumps(value, indent=4) for key, value in fields.items()})
