"""Reading and writing the files that people bring. Every reader raises only `InputError`."""
