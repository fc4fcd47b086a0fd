"""Turning SPI on before the first start, so that the LEDs can show how the install goes."""

from companion.config import Config
from companion.devices.host import boot
from companion.devices.leds.spi import SpiDriver
from companion.pi.card.laptop.partition import Partition
from companion.pi.installer import places, service

_FILE = "config.txt"


def turn_spi_on(partition: Partition, config: Config, has_wake_button: bool) -> None:
    """Once a Pi has been set up, its old version may need the file as it is, so the Pi edits it."""
    path = partition.folder / _FILE
    before = path.read_bytes()
    is_set_up = partition.has(places.CARD_REPORT) or boot.has_block(before)
    if is_set_up or not isinstance(config.driver, SpiDriver):
        return
    lines = boot.for_any_model(
        lambda generation: service.boot_lines(
            service.needs_of(config, generation), generation, has_wake_button
        )
    )
    partition.write(boot.next_backup(path), before)
    partition.write(_FILE, boot.with_lines(before, lines))
