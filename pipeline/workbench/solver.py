"""The task of the process that works for a page. It is apart from the server, which is slow to load."""

from gridproof.pipeline.launcher.parent import Parent
from gridproof.pipeline.workbench.jobs import do_job


def work(parent: Parent, request: str) -> None:
    do_job(request, parent.send, parent.interruption)
