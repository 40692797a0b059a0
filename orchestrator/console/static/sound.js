// Tells of each new alert once, and of a lost service again and again: by a tone if that is on,
// and to screen readers.

import { on, state } from "./state.js";

const TONES = {
  target: [988, 740, 988, 740, 988, 740],
  unidentified: [587],
  fault: [440, 330],
  lost: [440, 330, 220],
};
const TONE_SECONDS = 0.18;
const REMEMBERED = 5000;
// A break that is shorter than the first of these makes no sound.
const LOST_MS = 3000;
const LOST_AGAIN_MS = 20_000;

let audio;
let quietAt = 0;
// Each tab has its own. The last choice is only where a new one starts.
let isWanted = Boolean(sessionStorage.sound ?? localStorage.sound);

// A browser keeps a page silent until its first click, and the button must not claim otherwise.
const isOn = () => isWanted && audio?.state === "running";

export function announceAlerts() {
  const toggle = document.getElementById("sound");
  const render = () => {
    toggle.textContent = isOn() ? "Sound on" : "Sound off";
    toggle.setAttribute("aria-pressed", isOn());
  };
  const wake = async () => {
    if (!isWanted) return;
    audio ??= Object.assign(new AudioContext(), { onstatechange: render });
    await audio.resume();
  };
  toggle.onclick = async () => {
    isWanted = !isOn();
    sessionStorage.sound = localStorage.sound = isWanted ? "on" : "";
    await wake();
    render();
    if (isOn()) play(TONES.target.slice(0, 2));
  };
  document.addEventListener("click", wake);
  wake();
  render();

  const told = new Set(); // After a break, the alerts that still last come again.
  on("alert", ({ event, alert }) => {
    const news = `${alert.incident_id ?? alert.alert_id} ${alert.kind}`;
    if (event !== "raised" || alert.replay || alert.review || alert.follows || told.has(news)) return;
    told.add(news);
    if (told.size > REMEMBERED) told.delete(told.values().next().value);
    announce(alert.summary, TONES[alert.kind] ?? TONES.fault);
  });

  let due = null;
  on("change", () => {
    // A head that cannot store alerts cannot raise one about that either.
    const isLost = state.outage || !state.alerts || !state.status.ready;
    due = isLost ? (due ?? performance.now() + LOST_MS) : null;
    if (!isLost || performance.now() < due) return;
    due = performance.now() + LOST_AGAIN_MS;
    announce("Alerts are not getting through", TONES.lost);
  });
}

function announce(text, pitches) {
  document.getElementById("announcer").textContent = text;
  if (isOn()) play(pitches);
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
