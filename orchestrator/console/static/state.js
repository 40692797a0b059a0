// What the console knows about the service now, and who wants to hear of changes.

import { call, follow } from "./api.js";

const POLL_MS = 1000;
const HIDDEN_POLL_MS = 5000;
const PATIENCE_MS = 4000;

export const state = {
  admin: false,
  /** Why nothing below can be trusted, as an Error; or null. */
  outage: null,
  status: null,
  cameras: new Map(),
  /** Those that have not ended, by ID; or null while their stream is broken. */
  alerts: null,
};

const events = new EventTarget();
const emit = (name, detail) => events.dispatchEvent(new CustomEvent(name, { detail }));

/** Calls `listener` at each "change" or "alert", until `signal` aborts. */
export const on = (name, listener, signal) =>
  events.addEventListener(name, (event) => listener(event.detail), { signal });

/** Calls `render` now and at each change. */
export function track(render, signal) {
  on("change", render, signal);
  render();
}

export const activeAlerts = () =>
  [...(state.alerts?.values() ?? [])].sort((a, b) => b.start_time.localeCompare(a.start_time));

let asked = 0;
let answered = 0;

export async function refresh() {
  const turn = ++asked;
  const answer = await call("GetStatus", {}, PATIENCE_MS).catch((error) => error);
  if (turn < answered) return; // It would undo a newer answer.
  answered = turn;
  state.outage = answer instanceof Error ? answer : null;
  if (state.outage?.status === 401) return location.reload();
  if (!state.outage) {
    state.status = answer;
    state.cameras = new Map(answer.cameras.map((camera) => [camera.camera_id, camera]));
  }
  emit("change");
}

export async function connect() {
  await poll();
  document.addEventListener("visibilitychange", () => document.hidden || refresh());
  follow("SubscribeAlerts", {}, takeAlert, () => {
    state.alerts = null; // The next stream begins with those that still last.
    emit("change");
  });
}

async function poll() {
  await refresh();
  setTimeout(poll, document.hidden ? HIDDEN_POLL_MS : POLL_MS);
}

function takeAlert({ event }) {
  if (state.alerts && !event) return;
  state.alerts ??= new Map();
  if (event) {
    if (event.event === "ended") state.alerts.delete(event.alert.alert_id);
    else state.alerts.set(event.alert.alert_id, event.alert);
    emit("alert", event);
  }
  emit("change");
}
