"""The circuit boards: a wedge for each seat, the hub, and a coupon to try first.

The Pi has the buttons and the sound, and sends frames to a Pico, which drives one chain of LEDs
through every wedge. The Pico also reads the sensors through multiplexers. It samples each with its
emitter off, on and off again, which cancels daylight. The speaker must be 8 ohms.

An eFuse at the inlet limits the current and cuts off a wrong voltage, and each ribbon has a
resettable fuse. A ribbon that is crimped backwards brings no 5 V to the Pico or the Pi. Never power
the Pi by its own ports while it is in the hub, because that bypasses the eFuse and the switch.
"""
