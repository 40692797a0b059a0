"""Says what a source is, and what is wrong with it."""

import itertools
from typing import Any

import numpy as np

from irwatch.nuc.correctors import AdaptiveCorrector
from irwatch.pipeline.chain import Chain
from irwatch.pipeline.runner import run_chain
from irwatch.pipeline.step import PipelineSettings
from irwatch.sources.address import shown
from irwatch.sources.profiles import profile_of
from irwatch.sources.source import open_source, profiled
from irwatch.types import SECOND, Pixels
from irwatch.v1.types_pb2 import SourceOptions

FRAMES = 30


def probe(name: str, options: SourceOptions) -> dict[str, Any]:
    """From its first frames."""
    checks, corrector = Chain.load(["repeats", "health"], PipelineSettings()), AdaptiveCorrector()
    repeats, problems, shapes = 0, list[str](), list[tuple[int, ...]]()
    with open_source(name, options) as source:
        sent, pictures = itertools.tee(itertools.islice(source.pictures(), FRAMES))
        frames = run_chain(checks, profiled(pictures, options.profile))
        for picture, checked in zip(sent, frames, strict=True):
            (position, frame), pixels, repeat = picture, checked.raw, checked.info.repeat
            repeats += repeat
            problems.append(checked.info.fault)
            shapes.append(frame.shape)
            if len(set(shapes)) == 1 and not repeat:
                corrector.observe(pixels, len(shapes) - repeats - 1)
    findings = {
        "its frames change in size": len(set(shapes)) > 1,
        "its timestamps step back or are missing": position.irregular
        and position.HasField("stamp_ns"),
        f"{repeats} of {len(shapes)} frames repeat the one before": repeats,
        "it is smoother with its bytes swapped: is the byte order right?": _looks_swapped(pixels),
        f"{len(corrector.defects)} pixels look dead, and will be filled": len(corrector.defects),
        "it has stripes, which will be removed": corrector.columns.any() or corrector.rows.any(),
        "it has a bias field, which will be removed": corrector.weights.any(),
    }
    low, high = np.percentile(pixels, (0.1, 99.9))
    return {
        "source": shown(name),
        "kind": source.kind,
        "width": frame.shape[1],
        "height": frame.shape[0],
        "bits": 8 * frame.itemsize,
        "values": f"{low:.0f} to {high:.0f}",
        "frames": source.frame_count,
        "rate": position.number * SECOND / position.elapsed_ns if position.number else None,
        "profile": profile_of(frame) if options.profile in ("", "auto") else options.profile,
        "problems": [
            *filter(None, dict.fromkeys(problems)),
            *(text for text, so in findings.items() if so),
        ],
    }


def _looks_swapped(pixels: Pixels) -> bool:
    if pixels.itemsize == 1 or pixels.shape[1] < 2:
        return False
    rough, swapped = (
        np.abs(np.diff(each.astype(np.int32))).mean() for each in (pixels, pixels.byteswap())
    )
    return bool(swapped < rough / 4)
