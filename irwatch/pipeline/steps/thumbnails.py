"""Makes the close-ups by which the history shows each track."""

from collections import Counter
from collections.abc import Sequence

from irwatch.pipeline.frame import Frame
from irwatch.pipeline.step import CameraSettings, Saved, Step
from irwatch.visual.previews import make_thumbnail

# The hits of a track that give its thumbnail: at once, and when its box has settled.
THUMBNAIL_HITS = (1, 25)


class ThumbnailsStep(Step[Counter[str]]):
    """It saves nothing: after a restart, each track just gets a new thumbnail."""

    def restore(self, camera: CameraSettings, saved: Saved) -> Counter[str]:
        return Counter()

    def process(self, batch: Sequence[tuple[Counter[str], Frame]]) -> None:
        for hits, frame in batch:
            info, tracked = frame.info, frame.info.tracked
            if info.repeat or tracked.blindness:
                continue
            for ended in hits.keys() - set(tracked.sigmas):
                del hits[ended]
            for each in tracked.tracks:
                if not each.coasting:
                    hits[each.track_id] += 1
                    if hits[each.track_id] in THUMBNAIL_HITS:
                        info.thumbnails[each.track_id] = make_thumbnail(frame.corrected, each.box)
