# For `--software-deployment-method conda`. A solving job starts Snakemake's own Python, where gridproof is
# installed, by its full path. All that it needs besides is the shell.
channels: [conda-forge]
dependencies: [bash]
