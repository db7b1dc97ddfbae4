"""`gridproof run`"""

import io
from argparse import Namespace
from contextlib import chdir, redirect_stderr
from functools import partialmethod
from logging import FileHandler
from pathlib import Path
from typing import Any

from gridproof import pipeline
from gridproof.pipeline.config.names import SITE_FOLDER
from gridproof.pipeline.console.status import RAN, killed_by
from gridproof.pipeline.console.terminal import say, show
from gridproof.pipeline.errors import InputError
from gridproof.pipeline.formats.messages import quoted, suggestion
from gridproof.pipeline.workflow.progress import BriefLog, erase_count, interruption
from gridproof.pipeline.workflow.project import RESULTS, Project
from gridproof.pipeline.workflow.table import results_table

SNAKEFILE = Path(pipeline.__file__).parents[1] / "Snakefile"
FRONT_PAGE = RESULTS / SITE_FOLDER / "index.html"
SNAKEMAKE_FAILED = 1
HELP = """\
usage: gridproof run [TARGET ...] [OPTION ...]

gridproof solves each instance of config/config.yaml, verifies and draws the
results, and builds a site in results/site/. It does again only what has
changed. `gridproof init` writes a config to start from.

targets:
  all                     the default: config/config.yaml and the site
  long                    config/long.yaml, and the site again
  results/NAME/FILE       one file: result.json, verification.json, answer.svg,
                          answer.png, model.cnf.gz, model.lp.gz, or
                          confirmation.json from the second program

options (write the targets first):
  --dry-run               list the jobs, and run none
  --cores N               use N cores; the default is all
  --config KEY=VALUE ...  change a setting of every instance, as time_limit=600
  --configfile FILE ...   read these configs in place of the usual two
  --directory DIR         work in DIR
  --forcerun solve solve_part
                          carry on with runs that ended at their time limit
  --unlock                remove the lock of a run that was killed
  --workflow-profile slurm
                          submit the solving jobs to a Slurm cluster
  --verbose               show Snakemake's own messages

Snakemake runs the jobs, and every option of `snakemake --help` works here too."""


def main(arguments: Namespace) -> int:
    if {"--help", "-h"} & set(arguments.snakemake_arguments):
        show(HELP)
        return RAN

    from snakemake.cli import args_to_api, parse_quietness  # slow to load
    from snakemake.logging import logger
    from snakemake.workflow import Workflow

    parser, options = _parse(arguments.snakemake_arguments)
    folder = Path(options.directory or ".").absolute()
    project = _checked_project(options)
    # No option moves this cache out of the home folder, which may be read-only.
    Workflow.source_cache_path = folder / ".snakemake/source-cache"
    # Snakemake's log would be in the system's code page, which may lack the letters of a path.
    FileHandler.__init__ = partialmethod(FileHandler.__init__, encoding="utf-8")  # type: ignore[assignment,method-assign]
    log = BriefLog(logger)
    if options.dryrun and not options.verbose and options.quiet is None:
        options.quiet = parse_quietness(["host", "reason"])  # the site's reason names every instance's files
    elif not (options.dryrun or options.verbose):
        logger.addFilter(log)
    succeeded = args_to_api(options, parser)
    erase_count()
    if interruption.is_set():
        say("Interrupted. The same command carries on from here.")
        return killed_by(interruption.signal_number)
    if succeeded and log.has_started:
        with chdir(folder):
            _show_results(project, options.targets)
    return RAN if succeeded else SNAKEMAKE_FAILED


def _parse(words: list[str]) -> tuple[Any, Namespace]:
    """Snakemake would announce its profile, and answer a mistake with a hundred lines of usage."""
    from snakemake.cli import parse_args

    try:
        with redirect_stderr(io.StringIO()) as said:
            parser, options = parse_args(["--snakefile", str(SNAKEFILE), *words])
    except SystemExit as end:
        if not end.code:  # as after --version
            raise
        mistake = said.getvalue().rpartition("error: ")[2].strip()
        raise InputError(f"{mistake}. See `gridproof run --help`.") from None
    options.targets = [Path(target).as_posix() for target in options.targets]  # no rule has a backslash
    return parser, options


def _checked_project(options: Namespace) -> Project:
    """The Snakefile checks the config too, but later, and after Snakemake's own reader has tripped on it."""
    from snakemake.cli import parse_config

    try:
        overrides = parse_config(options.config)
    except ValueError:
        raise InputError("--config: write KEY=VALUE, and write the targets before this option") from None
    project = Project(Path(options.directory or "."), list(map(Path, options.configfile or [])), overrides)
    if "long" in options.targets:
        project.require_long()
    for target in map(Path, options.targets):
        name = target.parts[1] if RESULTS in target.parents else SITE_FOLDER
        if name not in (SITE_FOLDER, *project.instances):
            hint = suggestion(name, list(project.instances))
            raise InputError(f"{target}: there is no instance {quoted(name)}; {hint}")
    return project


def _show_results(project: Project, targets: list[str]) -> None:
    """The instances that the targets are about, and then the path of the site, or of each file asked for."""
    files = [Path(target) for target in targets if Path(target).is_file()]
    names = [name for name in project.instances if any(RESULTS / name in file.parents for file in files)]
    if not targets or "all" in targets or "site" in targets or FRONT_PAGE in files:
        names += project.main
    if "long" in targets:
        names += project.long
    if names:
        show("\n" + results_table(project, dict.fromkeys(names)) + "\n")
    is_site_asked_for = not targets or {"all", "long", "site"} & set(targets)
    for file in [*files, *([FRONT_PAGE] if is_site_asked_for else [])]:
        show(str(file.absolute()))
