"""What the commands and the workflow's jobs share: printing, signals and exit statuses."""
