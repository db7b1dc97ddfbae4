# snakemake all --workflow-profile slurm
# The rules state their own threads, memory and run time. Add your cluster's names with
#   --default-resources slurm_partition=NAME slurm_account=NAME
executor: slurm
jobs: 200
latency-wait: 60
keep-going: true
rerun-incomplete: true
scheduler: greedy
rerun-triggers: mtime
force-use-threads: true
