# From config/config.yaml to results/site/index.html. docs/workflow.md describes each stage.
#
#   solve -> verify -> site
#         -> draw   ->
#            encode ->


include: "pipeline/rules/common.smk"
include: "pipeline/rules/encode.smk"
include: "pipeline/rules/solve.smk"
include: "pipeline/rules/verify.smk"
include: "pipeline/rules/draw.smk"
include: "pipeline/rules/site.smk"
include: "pipeline/rules/confirm.smk"


rule all:
    default_target: True
    input:
        project.stage_files(project.main),
        rules.site.output,


rule long:
    """Solve config/long.yaml, and build the site again with whatever results there are."""
    input:
        lambda _: project.stage_files(project.require_long()),
    log:
        "results/.long.log",
    localrule: True
    threads: EVERY_CORE  # so that it never runs beside the rule `site`
    run:
        workers.call(log[0], publish.publish, project)
