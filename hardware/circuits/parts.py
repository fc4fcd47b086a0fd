"""The parts table. Every schematic, board and bill of materials is made from these.

No maker's drawing was at hand. In the comments, "KiCad" is its 9.0.8 library. "Reported" is a
public project's reading of the datasheet or, for an angle, of JLCPCB's own footprint. Each LCSC
number is the one that public projects list.
"""

from typing import NamedTuple


class Kind(NamedTuple):
    prefix: str
    value: str
    maker_number: str
    lcsc: str
    symbol: str
    footprint: str
    """As KiCad names them. The library "Aggravation" is in kicad/own_library.py."""
    house_turn: int = 0
    """What the board house's idea of the part's zero angle adds to KiCad's."""


def _resistor(value: str, code: str, lcsc: str) -> Kind:
    footprint = "Resistor_SMD:R_0603_1608Metric"
    return Kind("R", value, f"0603WAF{code}T5E", lcsc, "Device:R", footprint)


def _capacitor(value: str, number: str, lcsc: str, size: str = "0603_1608") -> Kind:
    return Kind("C", value, number, lcsc, "Device:C", f"Capacitor_SMD:C_{size}Metric")


OHMS = {
    120: _resistor("120", "1200", "C22787"),
    220: _resistor("220", "2200", "C22962"),
    1_000: _resistor("1k", "1001", "C21190"),
    4_700: _resistor("4.7k", "4701", "C23162"),
    5_100: _resistor("5.1k", "5101", "C23186"),
    10_000: _resistor("10k", "1002", "C25804"),
    15_000: _resistor("15k", "1502", "C22809"),
    56_000: _resistor("56k", "5602", "C23206"),
    220_000: _resistor("220k", "2203", "C22961"),
    470_000: _resistor("470k", "4703", "C23178"),
}
C_4N7 = _capacitor("4.7n", "0603B472K500NT", "C53987")
C_100N = _capacitor("100n", "CC0603KRX7R9BB104", "C14663")
C_1U = _capacitor("1u", "CL10A105KB8NNNC", "C15849")
C_22U = _capacitor("22u", "CL21A226MAQNNNE", "C45783", "0805_2012")

# fmt: off
# Pins and footprint: KiCad, and reported for the V6. Angle 0: two projects that fitted JLCPCB's
# pads to KiCad's, though general tables say 90 or 180. Reported: 12 mA a channel, GRB, a 280 µs
# reset, 5.3 V at most, and the pulses' lengths (by EMS-ESP). Unconfirmed: its least supply,
# reported as both 3.3 and 3.7 V, and the pulses that a real Pico makes.
LED = Kind(
    "LED", "WS2812B-2020", "WS2812B-2020-V6", "C52917434",
    "LED:WS2812B-2020", "LED_SMD:LED_WS2812B-2020_PLCC4_2.0x2.0mm")
# Pins and footprint: KiCad, matching a reported reading of Everlight's DRX-0000322 revision 6. 1.2
# V, 0.1 mA and 20 µs: a seller's page for the ITR8307/F43. Unconfirmed: its angle, rank B's range
# of current, and all the optics.
SENSOR = Kind(
    "U", "ITR8307", "ITR8307/S17/TR8(B)", "C81632",
    "Aggravation:ITR8307-S17", "OptoDevice:Everlight_ITR1201SR10AR")
# Pins: KiCad. Angle: reported for its package. Unconfirmed: its levels and resistance at 3.3 V.
MULTIPLEXER = Kind(
    "U", "74HC4051", "74HC4051D,653", "C9386",
    "74xx:74HC4051", "Package_SO:SOIC-16_3.9x9.9mm_P1.27mm", 270)
# Pins: KiCad. Angle: reported. Unconfirmed: its resistance with 3.3 V on the gate.
TRANSISTOR = Kind(
    "Q", "AO3400A", "AO3400A", "C20917",
    "Transistor_FET:AO3400A", "Package_TO_SOT_SMD:SOT-23", 180)
# Pins: KiCad. Reported: its angle, and that it takes 2 V as high.
BUFFER = Kind(
    "U", "74AHCT1G125", "SN74AHCT1G125DBVR", "C7484",
    "74xGxx:74AHCT1G125", "Package_TO_SOT_SMD:SOT-23-5", 180)
# Pins and footprint: KiCad. Reported: 2.5 to 5.5 V, gain, SD_MODE's levels and angle. Unconfirmed:
# its 6 V maximum, its loudness, and noise into the sensors.
AMPLIFIER = Kind(
    "U", "MAX98357A", "MAX98357AETE+T", "C910544",
    "Aggravation:MAX98357A", "Package_DFN_QFN:TQFN-16-1EP_3x3mm_P0.5mm_EP1.23x1.23mm", 270)
# 2.7 to 23 V, and 28 V at most: TI's page. Pins, thresholds, resistance and equations: reported
# from SLVSFC9C. Angle: reported. Unconfirmed: the footprint, drawn from reported sizes of TI's
# 4225183/A, and the voltage at which it comes back on after a cut-off.
EFUSE = Kind(
    "U", "TPS259470A", "TPS259470ARPWR", "C3662799",
    "Aggravation:TPS259470A", "Aggravation:Texas_RPW0010A")
# Reported from Littelfuse's table: it holds 1.1 A, trips by 1.95 A and has at most 0.18 ohms. What
# it holds at 40 °C is reported only for another maker's equivalent.
FUSE = Kind(
    "F", "1.1A", "1812L110/16DR", "C142746",
    "Device:Polyfuse", "Fuse:Fuse_1812_4532Metric")
# Reported: it stands 15 V and clamps at 24.4 V, and the angle of its package.
SURGE_DIODE = Kind(
    "D", "SMAJ15A", "SMAJ15A", "C113958",
    "Device:D_Zener", "Diode_SMD:D_SMA")
# Reported: pins, the angle of its package, and USB-C's 1.16 and 1.31 V. Unconfirmed: its 1.24 V
# threshold as a comparator.
REFERENCE = Kind(
    "U", "TLV431A", "TLV431AIDBZR", "C56765",
    "Aggravation:TLV431", "Package_TO_SOT_SMD:SOT-23", 180)
# Reported: 2.6 to 3.1 V, and its angle. Unconfirmed: its brightness at about 1 mA.
GREEN_LED = Kind(
    "D", "green", "KT-0805G", "C2297",
    "Device:LED", "LED_SMD:LED_0805_2012Metric")
# The footprints of the button, switch, buzzer and speaker socket are KiCad's for these parts.
# Unconfirmed: their angles, which way the switch is on, and the printed caps' fit.
BUTTON = Kind(
    "SW", "B3F-4055", "B3F-4055", "C84931",
    "Switch:SW_Push", "Button_Switch_THT:SW_SPST_Omron_B3F-40xx")
SLIDE_SWITCH = Kind(
    "SW", "OS102011MA1Q", "OS102011MA1QN1", "C226259",
    "Switch:SW_SPDT", "Button_Switch_THT:SW_Slide_SPDT_Angled_CK_OS102011MA1Q")
BUZZER = Kind(
    "BZ", "PS1240", "PS1240P02BT", "C76871",
    "Device:Buzzer", "Buzzer_Beeper:Buzzer_TDK_PS1240P02BT_D12.2mm_H6.5mm")
# Footprint: KiCad's for this part. Reported: its angle, and the house's origin to 0.1 mm.
INLET = Kind(
    "J", "USB-C", "TYPE-C-31-M-12", "C165948",
    "Connector:USB_C_Receptacle_USB2.0_16P", "Connector_USB:USB_C_Receptacle_HRO_TYPE-C-31-M-12")
# Reported to be a straight, keyed header. Unconfirmed: its drawing against KiCad's general
# footprint, its angle, and a plug's height.
CABLE_SOCKET = Kind(
    "J", "IDC 2x10", "DS254P-2X10-L0", "C4749199",
    "Aggravation:Cable", "Connector_IDC:IDC-Header_2x10_P2.54mm_Vertical", 270)
SPEAKER_SOCKET = Kind(
    "J", "JST PH", "B2B-PH-K-S(LF)(SN)", "C131337",
    "Connector_Generic:Conn_01x02", "Connector_JST:JST_PH_B2B-PH-K_1x02_P2.00mm_Vertical")
# The Pi's and the Pico's pins and places: KiCad. Sockets 8.5 mm high: reported. Unconfirmed: that
# the Pi's USB port passes on 5 V from the header, and that its start leaves the buttons' pins as
# inputs.
PI_SOCKET = Kind(
    "J", "Pi Zero 2 W", "2.54-2*20 female", "C2977589",
    "Aggravation:Pi", "Connector_PinSocket_2.54mm:PinSocket_2x20_P2.54mm_Vertical", 270)
PICO_LOW_SOCKET = Kind(
    "J", "Pico 1-20", "2.54-1*20P female", "C50984",
    "Aggravation:Pico_1-20", "Connector_PinSocket_2.54mm:PinSocket_1x20_P2.54mm_Vertical", 270)
PICO_HIGH_SOCKET = PICO_LOW_SOCKET._replace(value="Pico 21-40", symbol="Aggravation:Pico_21-40")
# fmt: on
