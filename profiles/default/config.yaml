cores: all
keep-going: true
rerun-incomplete: true
# The rules' priorities order the jobs, so solving an ILP for that would only cost time.
scheduler: greedy
# The rules compare each output's own hash with the config, which is exact and outlives .snakemake/.
rerun-triggers: mtime
# The small rules only hand their work to a warm process. Snakemake would start a copy of itself for each.
force-use-threads: true
