"""Prints results as they come. Run again, it goes on after the last one that it printed.

python examples/subscribe.py CURSOR_FILE [HOST:PORT]
"""

import sys
from pathlib import Path

from irwatch.client import Client

saved = Path(sys.argv[1])
with Client(*sys.argv[2:3]) as client:
    for response in client.subscribe(cursor=saved.read_text() if saved.exists() else ""):
        if response.HasField("result"):
            result = response.result
            print(result.camera_id, result.frame_index, len(result.detections), flush=True)
        elif response.HasField("gap"):
            print("Some results were missed; client.detections() has them.", file=sys.stderr)
        # After the work, so that a crash repeats a result rather than losing it.
        draft = saved.with_suffix(".new")
        draft.write_text(response.cursor)
        draft.replace(saved)
