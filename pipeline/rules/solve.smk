"""One job for each instance, or one for each of its parts and one that merges them."""


rule solve:
    input:
        lambda w: force_unless(project.is_solved(w.name), result_file(w.name)),
    output:
        "results/{name}/result.json",
    log:
        "results/{name}/logs/solve.log",
    wildcard_constraints:
        name=project.name_pattern(is_split=False),
    # The longest jobs start first, so that short ones fill the other cores meanwhile.
    priority: lambda w: instance_of(w).settings.time_limit
    # A cluster kills a job together with the process that watches it. The second attempt then only records the failure.
    retries: 1
    threads: threads_of
    resources:
        mem_mb=lambda w: megabytes(instance_of(w)),
        runtime=lambda w, attempt: minutes(instance_of(w), attempt),
        attempt=lambda w, attempt: attempt,
    message:
        "Solving {wildcards.name}"
    run:
        job(wildcards, output, log, threads).solve(resources.attempt, resources.tmpdir)


rule solve_part:
    input:
        lambda w: force_unless(project.is_solved(w.name, int(w.part)), result_file(w.name, int(w.part))),
    output:
        "results/{name}/parts/{part}/result.json",
    log:
        "results/{name}/parts/{part}/logs/solve.log",
    wildcard_constraints:
        name=project.name_pattern(is_split=True),
        part=r"\d+",
    priority: lambda w: instance_of(w).settings.time_limit
    retries: 1
    threads: threads_of
    resources:
        mem_mb=lambda w: megabytes(instance_of(w)),
        runtime=lambda w, attempt: minutes(instance_of(w), attempt),
        attempt=lambda w, attempt: attempt,
    message:
        "Solving part {wildcards.part} of {wildcards.name}"
    run:
        job(wildcards, output, log, threads).solve(resources.attempt, resources.tmpdir)


rule merge:
    input:
        lambda w: force_unless(project.is_solved(w.name), result_file(w.name)),
        parts=lambda w: project.part_files(w.name),
        kept=lambda w: project.kept_parts_files(w.name),
    output:
        "results/{name}/result.json",
    log:
        "results/{name}/logs/merge.log",
    wildcard_constraints:
        name=project.name_pattern(is_split=True),
    localrule: True
    message:
        "Merging the parts of {wildcards.name}"
    run:
        job(wildcards, output, log, threads).merge()
