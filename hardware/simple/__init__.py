"""The simple board: a drilled sheet of plastic over one string of pixels.

The sheet is milky because a marble covers its own pixel, so the light must spread round it. The
string is never cut, which avoids solder. The data goes through a level shifter, because the Pi's
3.3 V is too low for some pixels. A shifter made for I2C will not do.
"""
