"""A picture of the best answer, or of the bare puzzle if there is none."""


rule draw:
    input:
        "results/{name}/result.json",
        lambda w: force_if_stale(stages.Pictures(instance_of(w), project.site.languages[0])),
    output:
        "results/{name}/answer.svg",
        report("results/{name}/answer.png", category="Answers", labels={"instance": "{name}"}),
    log:
        "results/{name}/logs/draw.log",
    localrule: True
    run:
        workers.call(log[0], stages.Pictures(instance_of(wildcards), project.site.languages[0]).run)
