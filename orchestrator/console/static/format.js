// Numbers and times for people. Times are in the browser's zone.

export { LABELS } from "./labels.js"; // The server makes it.

const POINTS = ["N", "NE", "E", "SE", "S", "SW", "W", "NW"];
const CLOCK = { hour: "2-digit", minute: "2-digit", second: "2-digit", hourCycle: "h23" };
const clockFormat = new Intl.DateTimeFormat(undefined, CLOCK);
const DATE = { year: "numeric", month: "short", day: "numeric", timeZoneName: "short" };
const dateFormat = new Intl.DateTimeFormat(undefined, { ...DATE, ...CLOCK });

/** Only a plain first word changes, so a URL or a file name stays as it is. */
export const capital = (text) =>
  text.replace(/^[a-z](?=[a-z]*( |$))/, (each) => each.toUpperCase());
export const percent = (share) => `${Math.round(100 * share)}%`;
export const count = (number) => number.toLocaleString();
export const plural = (number, noun) => `${count(number)} ${noun}${number === 1 ? "" : "s"}`;
export const jpegUrl = (base64) => `data:image/jpeg;base64,${base64}`;
export const shortId = (id) => id.slice(0, 6);
export const clock = (time) => clockFormat.format(new Date(time));
export const dateTime = (time) => dateFormat.format(new Date(time));
export const rate = (camera) =>
  `${camera.frame_rate.toFixed(camera.frame_rate < 9.95 ? 1 : 0)} fps`;
export const between = (start, end) => duration((new Date(end) - new Date(start)) / 1000);

export function duration(seconds) {
  if (seconds < 1) return `${Math.round(1000 * Math.max(0, seconds))} ms`;
  if (seconds < 90) return `${seconds.toFixed(seconds < 10 ? 1 : 0)} s`;
  if (seconds < 5400) return `${Math.round(seconds / 60)} min`;
  return `${(seconds / 3600).toFixed(1)} h`;
}

/** Where to look, such as "132° SE, 12° up". */
export function direction({ azimuth, elevation }) {
  const degrees = String(Math.round(azimuth) % 360).padStart(3, "0");
  const height = Math.round(elevation);
  const point = POINTS[Math.round(azimuth / 45) % 8];
  return `${degrees}° ${point}, ${Math.abs(height)}° ${height < 0 ? "down" : "up"}`;
}

/** Where to go, such as "52.31004, 4.76012 ± 3 m, 45 m up". Its error is the 95% one. */
export function position({ latitude, longitude, height, error }) {
  const within = Math.ceil(2 * Math.hypot(error.east, error.north));
  return `${latitude.toFixed(5)}, ${longitude.toFixed(5)} ± ${within} m, ${Math.round(height)} m up`;
}
