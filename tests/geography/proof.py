"""A picture as a PNG, to look at while a plan is being worked on."""

from colorsys import hls_to_rgb

import numpy as np
from PIL import Image, ImageDraw, ImageFont
from scipy import ndimage

from maproom.core.maps.area_map import NEUTRAL, SEA

_ZOOM = 3
_HUE_STEP = 0.382  # the golden angle, which keeps the hues of areas listed together far apart
_SEA_HUES = (0.52, 0.1)  # the first, and their range
_LAND_HUES = (0.85, 0.55)


def write_proof(picture, area_map, path):
    pixels = np.array(picture.cells())
    colours = np.zeros((*pixels.shape, 3), dtype=np.uint8)
    colours[pixels == SEA] = (130, 170, 205)
    colours[pixels == NEUTRAL] = (225, 225, 220)
    for number, area in enumerate(area_map.areas):
        first_hue, hue_range = _SEA_HUES if area.sea else _LAND_HUES
        hue = first_hue + hue_range * (number * _HUE_STEP % 1)
        colours[pixels == area.id] = np.multiply(hls_to_rgb(hue % 1, 0.7 + number % 3 * 0.06, 0.55), 255)

    zoomed = pixels.repeat(_ZOOM, axis=0).repeat(_ZOOM, axis=1)
    colours = colours.repeat(_ZOOM, axis=0).repeat(_ZOOM, axis=1)
    colours[(zoomed != np.roll(zoomed, 1, axis=0)) | (zoomed != np.roll(zoomed, 1, axis=1))] = (70, 70, 70)
    image = Image.fromarray(colours)
    pen = ImageDraw.Draw(image)
    for lines, colour in ((picture.rivers, "blue"), (picture.frontiers, "darkred")):
        for line in lines:
            pen.line([(x * _ZOOM, y * _ZOOM) for x, y in line.points()], colour, width=1 + line.major)
    for city in picture.cities:
        pen.circle((city.x * _ZOOM, city.y * _ZOOM), 2 + city.major, "black")
    for place in picture.cities + picture.captions:
        pen.text((place.x * _ZOOM, place.y * _ZOOM + _ZOOM), place.name, "black", anchor="ma")
    for area in area_map.areas:
        depth = ndimage.distance_transform_edt(np.pad(pixels == area.id, 1))
        y, x = np.unravel_index(depth.argmax(), depth.shape)
        pen.text((x * _ZOOM, y * _ZOOM), area.id, "darkred", ImageFont.load_default(18), anchor="mm")
    image.save(path)
