"""From YAML files and plain mappings to checked instances. Bad input raises `InputError`."""

from gridproof.pipeline.config.files import Config, Site, Sweep, load_config, load_instance, load_sweep
from gridproof.pipeline.config.instances import build_instance, with_settings

__all__ = [
    "Config",
    "Site",
    "Sweep",
    "build_instance",
    "load_config",
    "load_instance",
    "load_sweep",
    "with_settings",
]
