"""Reading and checking the configuration file.

Letter case, stray spaces, curly quotes and Windows's encodings make no difference. People may write
`"GPIO17"`, `"50%"`, `"yes"` or `colors`. A mistake is reported with its line. The file may be up to
64 KiB.
"""

from companion.config.model import Config
from companion.config.reading import ConfigError, load_config

__all__ = ["Config", "ConfigError", "load_config"]
