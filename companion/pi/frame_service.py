"""What aggravation-leds@.service runs. Its standard input is the daemon's connection."""

import signal
import sys
from multiprocessing.connection import Connection

from companion.config import ConfigError, load_config
from companion.devices.host.machine import Machine
from companion.devices.leds.frame_writer import serve
from companion.pi.installer import places


def main() -> None:
    # The pin comes from the config, which only root can change, and never from the daemon.
    path = Machine.this_one().path(places.CONFIG)
    try:
        config = load_config(path if path.exists() else None)
    except ConfigError as error:
        sys.exit(str(error))
    signal.signal(signal.SIGTERM, lambda _number, _frame: sys.exit())  # It goes dark first.
    serve(config.driver, Connection(sys.stdin.fileno()))


if __name__ == "__main__":
    main()
