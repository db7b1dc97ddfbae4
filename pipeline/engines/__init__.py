"""The engines. Each is one module that follows `gridproof.pipeline.engines.contract`."""
