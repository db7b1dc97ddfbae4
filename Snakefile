rule all:
