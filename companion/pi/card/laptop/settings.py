"""What the card's config will be, worked out before anything is written."""

from dataclasses import dataclass
from pathlib import Path

from companion.config import Config, ConfigError, load_config
from companion.config.builds import BUILDS
from companion.config.reading import read_text
from companion.config.writing import with_setting
from companion.devices.leds import DEFAULT_DRIVER
from companion.pi.card.laptop.partition import Partition
from companion.pi.installer import places, service
from companion.rules import Board


@dataclass(frozen=True)
class ConfigFlags:
    """What the command asks of the config. None leaves that as it is."""

    file: Path | None
    build: str | None
    board: Board | None
    driver: str | None
    needs_phone: bool

    @property
    def names_wiring(self) -> bool:
        return bool(self.file or self.build or self.driver)


def draft_config(partition: Partition, flags: ConfigFlags, draft: Path) -> Config:
    """Write to `draft` the given file, or else the card's own, changed only as the flags ask."""
    source = flags.file or partition.folder / places.CARD_CONFIG
    if flags.file is None and not source.exists():
        draft.write_bytes(_new_config(flags))
        config = load_config(draft)
    else:
        config = load_config(source)
        draft.write_bytes(source.read_bytes())
    if flags.build and flags.build != config.build:
        _change(draft, None, "build", flags.build)
        # The driver that the card had for its last build would otherwise overrule this one's.
        if flags.file is None and _driver_of(flags.build):
            _change(draft, "leds", "driver", _driver_of(flags.build))
    if flags.board and flags.board != config.board:
        _change(draft, None, "board", flags.board.name)
    if flags.driver and (flags.build or flags.driver != config.leds.driver):
        _change(draft, "leds", "driver", flags.driver)
    if flags.needs_phone and not config.phone.enabled:
        _change(draft, "phone", "enabled", True)
    try:
        return load_config(draft)
    except ConfigError as error:
        raise ConfigError(str(error).replace(str(draft), str(source))) from None


def _new_config(flags: ConfigFlags) -> bytes:
    if flags.build:
        return with_setting(service.CONFIG_HEADING, None, "build", flags.build).encode()
    return service.new_config(flags.driver or DEFAULT_DRIVER)


def _driver_of(build: str) -> object:
    return BUILDS[build].settings.get("leds", {}).get("driver")


def _change(draft: Path, section: str | None, key: str, value: object) -> None:
    draft.write_bytes(with_setting(read_text(draft), section, key, value).encode())
