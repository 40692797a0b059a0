// Plays a part of an alert's clip, with its track drawn in step.

import { fetchFile } from "../api.js";
import { fill, h } from "../dom.js";
import { capital, clock } from "../format.js";
import { centre, paintTargets, paintZones, prepare } from "../paint.js";
import { button, exportHref } from "../widgets.js";

// A result holds for this long, over frames that were not searched.
const HOLD_SECONDS = 0.25;
// The API gives times to the millisecond.
const ROUNDING_SECONDS = 0.003;
const TRAIL_FRAMES = 75;
// Playing starts this long before the alert.
const LEAD_SECONDS = 3;

/** `stored` is GetAlert's answer for that part. `onEnd` is called when it has played out. */
export function player(stored, part, signal, onEnd) {
  const { alert, clip, path, setup } = stored;
  const start = Date.parse(clip.parts[part].start);
  const seconds = (time) => (Date.parse(time) - start) / 1000;
  const times = path.map((each) => seconds(each.capture_time));
  const video = h("video", { playsinline: true, "aria-label": "The alert's video" });
  const canvas = h("canvas");
  const veil = h(".veil", "Preparing the video…");
  const viewer = h(".viewer", { "data-state": "live" }, h(".frame", video, canvas), veil);
  const toggle = button("Play", () => (video.paused ? video.play() : video.pause()));
  const slider = h("input", { type: "range", min: 0, step: 0.04, value: 0, "aria-label": "Time" });
  const now = h("small");
  slider.oninput = () => (video.currentTime = slider.value);

  function draw(time) {
    const surface = prepare(canvas, canvas.clientWidth, canvas.clientHeight);
    const index = times.findLastIndex((each) => each <= time + ROUNDING_SECONDS);
    const result = time - times[index] <= HOLD_SECONDS && path[index];
    paintZones(surface, setup?.zones ?? []);
    if (result) {
      const [detection] = result.detections;
      const before = path.slice(Math.max(0, index - TRAIL_FRAMES), index + 1);
      const trail = before.map((each) => centre(each.detections[0].box));
      const target = { detection, trail, number: 1, alarms: detection.alert === "target" };
      paintTargets(surface, { corrected: video, result }, [target], 0.3 * surface.height);
    }
    canvas.dataset.frame = result ? result.frame_index : "";
    slider.value = time;
    now.textContent = clock(start + 1000 * time);
  }

  let shown = 0;
  function follow() {
    const next = (time) => {
      draw((shown = time));
      if (!signal.aborted) follow();
    };
    // The first tells which picture is on the screen. Older browsers know only their clock.
    if (video.requestVideoFrameCallback) {
      video.requestVideoFrameCallback((_, { mediaTime }) => next(mediaTime));
    } else requestAnimationFrame(() => next(video.currentTime));
  }

  video.muted = true;
  video.onplay = video.onpause = () => (toggle.textContent = video.paused ? "Play" : "Pause");
  video.onended = onEnd;
  video.onerror = () => fill(veil, "This browser cannot play H.264. The evidence has the video.");
  video.onloadedmetadata = () => {
    Object.assign(video, { width: video.videoWidth, height: video.videoHeight });
    viewer.style.setProperty("--aspect", video.videoWidth / video.videoHeight);
    slider.max = video.duration;
    video.currentTime = Math.max(0, seconds(alert.start_time) - LEAD_SECONDS);
    fill(veil);
    follow();
    new ResizeObserver(() => draw(shown)).observe(canvas);
    video.play().catch(() => {}); // A phone that saves power waits for the button.
  };
  fetchFile(exportHref("clip.mp4", { alert_id: alert.alert_id, part }), signal).then(
    (file) => {
      video.src = URL.createObjectURL(file);
      signal.addEventListener("abort", () => URL.revokeObjectURL(video.src));
    },
    (error) => fill(veil, capital(error.message)),
  );
  return h(".player", viewer, h(".row", toggle, slider, now));
}
