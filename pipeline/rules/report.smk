"""The site. It reads stored results and never solves."""

from gridproof.pipeline.workflow import publish

BUILD_SITE = "{JOB:q} site {SITE_ARGUMENTS:q}"
SITE_ARGUMENTS = ["--home", project.home, "--configs", *project.chosen_files]


rule site:
    input:
        project.result_files(project.main),
        lambda _: again_unless(publish.is_current(project)),
    output:
        "results/site/index.html",
    localrule: True
    message:
        "Building the site"
    shell:
        BUILD_SITE
