// What the console knows about the service now, and who wants to hear of changes.

import { call, follow } from "./api.js";
import { forPeople } from "./wording.js";

const POLL_MS = 1000;
const HIDDEN_POLL_MS = 5000;
const PATIENCE_MS = 4000;
const WAITING_MS = 150;
export const MAX_WAITING = 100;

export const state = {
  admin: false,
  guard: false,
  name: "",
  /** Why nothing below can be trusted, as an Error; or null. */
  outage: null,
  status: null,
  cameras: new Map(),
  /** Those that have not ended, by ID; or null while their stream is broken. */
  alerts: null,
  /** The newest of those that wait to be acknowledged, ended or not; or null until known. */
  waiting: null,
};

const events = new EventTarget();
let stopAlerts;
let isOver = false;
const emit = (name, detail) => isOver || events.dispatchEvent(new CustomEvent(name, { detail }));

/**
 * Calls `listener` until `signal` aborts: at each "change", at each "alert", or at "resumed", when
 * the alerts' stream is back and may have missed some.
 */
export const on = (name, listener, signal) =>
  events.addEventListener(name, (event) => listener(event.detail), { signal });

/** Calls `render` now and at each change. */
export function track(render, signal) {
  on("change", render, signal);
  render();
}

/** Newest first, with the replays. */
export const activeAlerts = () =>
  [...(state.alerts?.values() ?? [])].sort((a, b) => b.start_time.localeCompare(a.start_time));

export const isHeeded = (alert) => !alert.replay && !alert.review?.muted;

/** The coverage of the live cameras that are not watched now. */
export const unwatched = () => state.status.coverage.filter(({ now }) => now.cause !== "watched");

let asked = 0;
let answered = 0;

export async function refresh() {
  const turn = ++asked;
  const answer = await call("GetStatus", {}, PATIENCE_MS)
    .then(withSetups)
    .catch((error) => error);
  if (turn < answered) return; // It would undo a newer answer.
  answered = turn;
  state.outage = answer instanceof Error ? answer : null;
  if (!state.outage) {
    for (const camera of answer.cameras) camera.reason = forPeople(camera.reason);
    answer.problems = answer.problems.map(forPeople);
    state.status = answer;
    state.cameras = new Map(answer.cameras.map((camera) => [camera.camera_id, camera]));
  }
  emit("change");
}

/** A large setup is left out of the status, and fetched only when it has changed. */
async function withSetups(status) {
  for (const camera of status.cameras.filter((each) => each.omitted_setup)) {
    let known = state.cameras.get(camera.camera_id);
    if (known?.omitted_setup !== camera.omitted_setup) {
      ({ camera: known } = await call("GetCamera", { camera_id: camera.camera_id }, PATIENCE_MS));
    }
    camera.setup = known.setup;
  }
  return status;
}

export async function connect() {
  await poll();
  document.addEventListener("visibilitychange", () => document.hidden || refresh());
  const asked = { include_replays: true, include_reviews: true };
  stopAlerts = follow("SubscribeAlerts", asked, takeAlert, () => {
    state.alerts = null; // The next stream begins with those that still last.
    emit("change");
  });
}

export function disconnect() {
  isOver = true;
  stopAlerts();
}

async function poll() {
  if (isOver) return;
  await refresh();
  setTimeout(poll, document.hidden ? HIDDEN_POLL_MS : POLL_MS);
}

function takeAlert({ cursor, event }) {
  if (!cursor) return;
  if (!state.alerts) {
    state.alerts = new Map();
    loadWaiting();
    emit("resumed");
  }
  if (event) {
    const { alert } = event;
    if (alert.end_time) state.alerts.delete(alert.alert_id);
    else state.alerts.set(alert.alert_id, alert);
    if (alert.detection && !alert.replay && event.event !== "updated") loadWaiting();
    emit("alert", event);
  }
  emit("change");
}

let isLoading = false;
let isOutdated = false;

/** One call at a time, and another if there was news meanwhile. */
async function loadWaiting() {
  isOutdated = true;
  if (isLoading) return;
  isLoading = true;
  while (isOutdated && !isOver) {
    isOutdated = false;
    const answer = await call("QueryAlerts", { review: "waiting", page_size: MAX_WAITING }).catch(
      () => void (isOutdated = true),
    );
    state.waiting = answer?.alerts ?? null;
    emit("change");
    await new Promise((resolve) => setTimeout(resolve, answer ? WAITING_MS : POLL_MS));
  }
  isLoading = false;
}
