// Words and sums for the record of when cameras were watched.

import { duration } from "./format.js";

const CAUSES = {
  watched: "Watched",
  starting: "Starting",
  down: "Down",
  blind: "Blind",
  overloaded: "Overloaded",
  finished: "Finished",
  worker_fault: "Worker failed",
  service_fault: "Service failed",
  service_stopped: "Service stopped",
};

export const causeName = (cause) => CAUSES[cause] ?? cause;

const total = (seconds) => Object.values(seconds).reduce((a, b) => a + b, 0);

/** `seconds` are by cause, here and below. */
export const lostSeconds = (seconds) => total(seconds) - (seconds.watched ?? 0);

/** From 0 to 1, or NaN where nothing is on record. */
export const watchedShare = (seconds) => (seconds.watched ?? 0) / total(seconds);

/** Rounded down, so that 100% means all of it. */
export const exactPercent = (share) => `${Math.floor(1000 * share) / 10}%`;

/** Such as "Down 4 min, Blind 12 s". */
export const describeLost = (seconds) =>
  Object.entries(seconds)
    .filter(([cause, amount]) => cause !== "watched" && amount > 0)
    .sort(([, a], [, b]) => b - a)
    .map(([cause, amount]) => `${causeName(cause)} ${duration(amount)}`)
    .join(", ");
