"""On request, repeat a result's exhaustive search with the second program."""

from gridproof.pipeline.workflow import confirming


rule confirm_share:
    """Its progress is saved beside the output, so a job that is stopped loses one small part at most."""
    input:
        lambda w: confirming.claim_files(project, w.name),
    output:
        "results/{name}/second-program/{share}.done",
    log:
        "results/{name}/logs/confirm-{share}.log",
    benchmark:
        "results/{name}/logs/confirm-{share}.tsv"
    wildcard_constraints:
        share=r"\d+",
    resources:
        mem_mb=confirming.MEGABYTES,
        runtime=lambda w, attempt: minutes(instance_of(w), attempt),
    run:
        workers.call(log[0], confirming.search_share, project, wildcards.name, int(wildcards.share), Path(output[0]))


rule confirm:
    input:
        lambda w: confirming.share_files(project, w.name),
    output:
        "results/{name}/confirmation.json",
    log:
        "results/{name}/logs/confirm.log",
    localrule: True
    run:
        workers.call(log[0], confirming.conclude, project, wildcards.name)
