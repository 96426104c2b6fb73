"""Which areas touch, from their shapes."""

from collections.abc import Sequence

import shapely
from shapely.geometry.base import BaseGeometry

from vassal_umpire.core.places import Place

# Zones are traced by hand, so neighbours overlap or leave a gap of a few pixels.
_GAP = 4.0
_SHORTEST_BORDER = 5 * _GAP


def borders(areas: Sequence[Place]) -> dict[Place, tuple[Place, ...]]:
    """Zones touch along their outlines. Regions are points, and touch where the ground nearest to each does."""
    zones = [area for area in areas if len(area.outline) > 2]
    regions = list({(area.x, area.y): area for area in areas if not area.outline}.values())
    return _touching(zones, _zone_shapes(zones)) | _touching(regions, _region_shapes(regions))


def _zone_shapes(zones: Sequence[Place]) -> list[BaseGeometry]:
    shapes = [shapely.make_valid(shapely.Polygon(zone.outline)).buffer(0) for zone in zones]
    tree = shapely.STRtree(shapes)
    # Where zones overlap, the first holds the point.
    return [
        shape.difference(shapely.union_all([shapes[other] for other in tree.query(shape) if other < index]))
        for index, shape in enumerate(shapes)
    ]


def _region_shapes(regions: Sequence[Place]) -> list[BaseGeometry]:
    if len(regions) < 2:
        return []
    points = shapely.MultiPoint([(region.x, region.y) for region in regions])
    ground = points.convex_hull.buffer(_SHORTEST_BORDER)
    cells = shapely.voronoi_polygons(points, extend_to=ground, ordered=True)
    return [cell.intersection(ground) for cell in shapely.get_parts(cells)]


def _touching(areas: Sequence[Place], shapes: list[BaseGeometry]) -> dict[Place, tuple[Place, ...]]:
    found: dict[Place, list[Place]] = {area: [] for area in areas}
    tree = shapely.STRtree(shapes)
    for index, shape in enumerate(shapes):
        reach = shape.buffer(_GAP)
        for other in sorted(tree.query(reach)):
            if other > index and shapes[other].boundary.intersection(reach).length >= _SHORTEST_BORDER:
                found[areas[index]].append(areas[other])
                found[areas[other]].append(areas[index])
    return {area: tuple(neighbours) for area, neighbours in found.items()}
