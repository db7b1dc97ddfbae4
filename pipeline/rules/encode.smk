"""The puzzle as a CNF and as an LP file, for other solvers. `solve` builds its own models as it goes."""


rule encode:
    """Write both models if they are small enough for the site, and list what was written."""
    input:
        lambda w: force_if_stale(stages.SmallModels(instance_of(w))),
    output:
        "results/{name}/models.json",
    log:
        "results/{name}/logs/encode.log",
    localrule: True
    run:
        workers.call(log[0], stages.SmallModels(instance_of(wildcards)).run, if_slow=f"Writing the models of {wildcards.name}")


rule encode_in_full:
    """One model that is asked for by name, however large."""
    input:
        lambda w: force_if_stale(stages.ModelFile(instance_of(w), w.format)),
    output:
        "results/{name}/model.{format,cnf|lp}.gz",
    log:
        "results/{name}/logs/encode-{format}.log",
    localrule: True
    run:
        workers.call(log[0], stages.ModelFile(instance_of(wildcards), wildcards.format).run, if_slow=f"Writing {output}")
