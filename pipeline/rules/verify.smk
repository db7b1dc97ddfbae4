"""Check a result's answers and certificates, apart from the run that made them."""


rule verify:
    input:
        "results/{name}/result.json",
        lambda w: force_if_stale(stages.Verification(instance_of(w))),
    output:
        report("results/{name}/verification.json", category="Verification", labels={"instance": "{name}"}),
    log:
        "results/{name}/logs/verify.log",
    localrule: True
    run:
        workers.call(log[0], stages.Verification(instance_of(wildcards)).run, if_slow=f"Checking {input}")
