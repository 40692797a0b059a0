"""Targets' paths as GeoJSON or KML."""

import json
from collections.abc import Iterable, Iterator, Sequence
from xml.etree import ElementTree

from irwatch.errors import BadInputError
from irwatch.results.json_form import as_json, format_time
from irwatch.v1.world_pb2 import Fix

MEDIA_TYPES = {
    "geojson": "application/geo+json",
    "kml": "application/vnd.google-earth.kml+xml",
    "jsonl": "application/jsonl",
}
KML_START = (
    '<?xml version="1.0" encoding="UTF-8"?>\n<kml xmlns="http://www.opengis.net/kml/2.2"'
    ' xmlns:gx="http://www.google.com/kml/ext/2.2"><Document>\n'
)


def export_paths(paths: Iterable[Sequence[Fix]], format: str) -> Iterator[str]:
    """Each path is one target's fixes, in order."""
    if format not in MEDIA_TYPES:
        raise BadInputError(f"a format is one of {', '.join(MEDIA_TYPES)}, not {format[:40]!r}")
    paths = filter(None, paths)
    if format == "jsonl":
        yield from (json.dumps(as_json(fix)) + "\n" for path in paths for fix in path)
    elif format == "kml":
        yield KML_START
        yield from map(_placemark, paths)
        yield "</Document></kml>\n"
    else:
        yield '{"type": "FeatureCollection", "features": ['
        yield from (
            "," * bool(n) + "\n" + json.dumps(_feature(each)) for n, each in enumerate(paths)
        )
        yield "\n]}\n"


def _feature(path: Sequence[Fix]) -> dict[str, object]:
    points = [[fix.longitude, fix.latitude, fix.altitude] for fix in path]
    line = {"type": "LineString", "coordinates": points}
    return {
        "type": "Feature",
        "id": path[0].target_id,
        "geometry": line if len(points) > 1 else {"type": "Point", "coordinates": points[0]},
        "properties": {
            "target_id": path[0].target_id,
            "label": path[-1].label,
            "cameras": sorted({each.camera_id for fix in path for each in fix.sources}),
            "times": [format_time(fix.time) for fix in path],
            "heights": [fix.height for fix in path],
            "errors": [[fix.error.east, fix.error.north, fix.error.up] for fix in path],
        },
    }


def _placemark(path: Sequence[Fix]) -> str:
    mark = ElementTree.Element("Placemark")
    ElementTree.SubElement(mark, "name").text = f"{path[-1].label} {path[0].target_id}"
    track = ElementTree.SubElement(mark, "gx:Track")
    ElementTree.SubElement(track, "altitudeMode").text = "absolute"
    for fix in path:
        ElementTree.SubElement(track, "when").text = format_time(fix.time)
    for fix in path:
        place = f"{fix.longitude:.8f} {fix.latitude:.8f} {fix.altitude:.2f}"
        ElementTree.SubElement(track, "gx:coord").text = place
    return ElementTree.tostring(mark, "unicode") + "\n"
