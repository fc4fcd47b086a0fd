"""What an eye sees of a lit hole, by casting rays through the sheets as they were cut.

A child's eye is about 20 degrees above the board, so the case keeps its glowing film only 0.8 mm
deep. These are the square millimetres of film in sight from the worst side. Its brightness has not
been measured.

                                          From above  From 20 degrees
    A pip of the die                              63               44
    An empty hole                                 79               57
    Round a marble                                74               31
    Round a marble, right behind another          74               23
"""

import math

import numpy
import shapely

VENEER, FILM, STEP = 0.8, 0.2, 0.1


def lit_area_in_sight(build, place, degrees, side, marbles=()):
    """In mm² of film. The eye is this far above the board, and `side` degrees round it."""
    xs, ys = numpy.mgrid[-15:15:STEP, -15:15:STEP] + numpy.reshape(place, (2, 1, 1)) + STEP / 2
    petals = build.piece("cradle").hole_at(place)
    seen = shapely.contains_xy(petals, xs, ys)
    for hole in build.piece("diffuser").holes:
        if hole.intersects(petals):
            seen &= ~shapely.contains_xy(hole, xs, ys)
    up, round_ = math.radians(degrees), math.radians(side)
    ray = numpy.array(
        [math.cos(up) * math.sin(round_), math.cos(up) * math.cos(round_), math.sin(up)]
    )
    window = build.piece("top").hole_at(place)
    for height in (0, VENEER):
        seen &= shapely.contains_xy(
            window, *(xs + height * ray[0] / ray[2], ys + height * ray[1] / ray[2])
        )
    radius = build.marble / 2
    for x, y in marbles:
        rest = petals.exterior.distance(shapely.Point(place))
        height = numpy.full_like(xs, math.sqrt(radius**2 - rest**2) - FILM)
        to_centre = numpy.stack([x - xs, y - ys, height], -1)
        along = to_centre @ ray
        seen &= (along < 0) | ((to_centre**2).sum(-1) - along**2 > radius**2)
    return seen.sum() * STEP**2


def measured(build, degrees):
    centre, sides = build.holes["C"], (0, 15, 30)

    def before(side):
        return build.pitch * math.sin(math.radians(side)), build.pitch * math.cos(
            math.radians(side)
        )

    def worst(marbles):
        return min(lit_area_in_sight(build, centre, degrees, side, marbles(side)) for side in sides)

    return {
        "pip": lit_area_in_sight(build, build.leds["D4"], degrees, 0),
        "empty hole": worst(lambda side: []),
        "round a marble": worst(lambda side: [centre]),
        "round a marble behind another": worst(lambda side: [centre, before(side)]),
    }
