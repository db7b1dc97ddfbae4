cores: all
keep-going: true
rerun-incomplete: true
# The jobs do not compete, so solving an ILP to order them would only cost time.
scheduler: greedy
# The rules compare each result's own hash with the config, which is exact and outlives .snakemake/.
rerun-triggers: mtime
