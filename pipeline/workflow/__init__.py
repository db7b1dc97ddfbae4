"""The Python behind the Snakemake rules in pipeline/rules."""
