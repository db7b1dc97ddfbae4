"""The site. It reads stored results and never solves."""


rule site:
    input:
        project.stage_files(project.main),
        lambda _: force_unless(publish.is_current(project), "results/site/index.html"),
    output:
        # Snakemake would otherwise delete the old front page before the new site is ready.
        update("results/site/index.html"),
    log:
        "results/.site.log",
    localrule: True
    threads: EVERY_CORE
    message:
        "Building the site"
    run:
        workers.call(log[0], publish.publish, project)
