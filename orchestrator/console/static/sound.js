// Tells of each new alert once: by a tone if that is on, and to screen readers.

import { on } from "./state.js";

const TONES = { target: [988, 740, 988, 740, 988, 740], unidentified: [587], camera: [440, 330] };
const TONE_SECONDS = 0.18;
const REMEMBERED = 5000;

let audio;
let quietAt = 0;

export function announceAlerts() {
  const toggle = document.getElementById("sound");
  // A browser keeps a page silent until its first click, and the button must not claim otherwise.
  const isOn = () => Boolean(localStorage.sound) && audio?.state === "running";
  const render = () => {
    toggle.textContent = isOn() ? "Sound on" : "Sound off";
    toggle.setAttribute("aria-pressed", isOn());
  };
  const wake = async () => {
    if (!localStorage.sound) return;
    audio ??= Object.assign(new AudioContext(), { onstatechange: render });
    await audio.resume();
  };
  toggle.onclick = async () => {
    localStorage.sound = isOn() ? "" : "on";
    await wake();
    render();
    if (isOn()) play(TONES.target.slice(0, 2));
  };
  document.addEventListener("click", wake);
  wake();
  render();

  const told = new Set(); // After a break, the alerts that still last come again.
  on("alert", ({ event, alert }) => {
    if (event !== "raised" || told.has(alert.alert_id)) return;
    told.add(alert.alert_id);
    if (told.size > REMEMBERED) told.delete(told.values().next().value);
    document.getElementById("announcer").textContent = alert.summary;
    if (isOn()) play(TONES[alert.kind] ?? TONES.camera);
  });
}

function play(pitches) {
  const start = Math.max(audio.currentTime, quietAt);
  if (start > audio.currentTime + 1) return; // A swarm must not queue minutes of noise.
  quietAt = start + pitches.length * TONE_SECONDS;
  const tone = new OscillatorNode(audio, { type: "triangle" });
  pitches.forEach((pitch, step) =>
    tone.frequency.setValueAtTime(pitch, start + step * TONE_SECONDS),
  );
  tone.connect(new GainNode(audio, { gain: 0.4 })).connect(audio.destination);
  tone.start(start);
  tone.stop(quietAt);
}
