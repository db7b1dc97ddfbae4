# config/config.yaml -> results/NAME/result.json -> results/site/index.html


include: "pipeline/rules/project.smk"
include: "pipeline/rules/solve.smk"
include: "pipeline/rules/report.smk"


rule all:
    default_target: True
    input:
        project.result_files(project.main),
        rules.site.output,


# The instances of config/long.yaml. The site is built again with whatever results there are.
rule long:
    input:
        lambda _: project.result_files(project.require_long()),
    localrule: True
    shell:
        BUILD_SITE
