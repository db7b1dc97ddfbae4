"""One job for each instance, or one for each of its parts and one that merges them."""

from gridproof.pipeline.workflow.resources import megabytes, minutes, thread_count


def instance_of(wildcards):
    return project.instances[wildcards.name]


def job(action, extra=""):
    """A job that dies leaves a failure record, since a failed job would hold back the whole site."""
    arguments = (
        f"{{output:q}} --name={{wildcards.name:q}} {extra} --threads {{threads}} "
        "--command={params.command:q} <<< {params.instance:q}"
    )
    return f"{{JOB:q}} {action} {arguments} || {{JOB:q}} record-failure --status $? {arguments}"


rule solve:
    input:
        lambda w: again_unless(project.is_solved(w.name)),
    output:
        "results/{name}/result.json",
    wildcard_constraints:
        name=project.name_pattern(is_split=False),
    params:
        instance=lambda w: project.job_text(w.name),
        command=lambda w: project.command(w.name),
    threads: lambda w: thread_count(instance_of(w))
    resources:
        mem_mb=lambda w: megabytes(instance_of(w)),
        runtime=lambda w: minutes(instance_of(w)),
    message:
        "Solving {wildcards.name}"
    shell:
        job("solve")


rule solve_part:
    input:
        lambda w: again_unless(project.is_solved(w.name, int(w.part))),
    output:
        "results/{name}/parts/{part}/result.json",
    wildcard_constraints:
        name=project.name_pattern(is_split=True),
        part=r"\d+",
    params:
        instance=lambda w: project.job_text(w.name),
        command=lambda w: project.command(w.name),
    threads: lambda w: thread_count(instance_of(w))
    resources:
        mem_mb=lambda w: megabytes(instance_of(w)),
        runtime=lambda w: minutes(instance_of(w)),
    message:
        "Solving part {wildcards.part} of {wildcards.name}"
    shell:
        job("solve", "--part {wildcards.part}")


rule merge:
    input:
        lambda w: project.part_files(w.name),
        lambda w: again_unless(project.is_solved(w.name)),
    output:
        "results/{name}/result.json",
    wildcard_constraints:
        name=project.name_pattern(is_split=True),
    params:
        instance=lambda w: project.job_text(w.name),
        command=lambda w: project.command(w.name),
    localrule: True
    message:
        "Merging the parts of {wildcards.name}"
    shell:
        job("merge")
