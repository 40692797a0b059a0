// Which part of the ground a map shows. Over a site the Earth is flat enough.

const RADIANS = Math.PI / 180;
const [EQUATOR, ECCENTRICITY_SQUARED] = [6378137, 0.00669438]; // WGS 84.
// Pixels to a metre.
const [MIN_SCALE, MAX_SCALE] = [0.001, 40];
// Cameras that stand closer together than this say nothing of the site's size.
const MAST_METRES = 50;

const wrapped = (degrees) => ((degrees + 540) % 360) - 180;

export class View {
  width = 0;
  height = 0;
  scale = 1;
  #middle = { latitude: 0, longitude: 0 };
  #degree = [1, 1]; // Its metres, eastwards and northwards.

  /** The pixel of a place, or of the point that many metres east and north of it. */
  at(place, east = 0, north = 0) {
    const x = wrapped(place.longitude - this.#middle.longitude) * this.#degree[0] + east;
    const y = (place.latitude - this.#middle.latitude) * this.#degree[1] + north;
    return [this.width / 2 + x * this.scale, this.height / 2 - y * this.scale];
  }

  along(place, azimuth, metres) {
    const angle = azimuth * RADIANS;
    return this.at(place, metres * Math.sin(angle), metres * Math.cos(angle));
  }

  placeAt(x, y) {
    const [east, north] = [x - this.width / 2, this.height / 2 - y].map((v) => v / this.scale);
    const latitude = Math.max(-89, Math.min(this.#middle.latitude + north / this.#degree[1], 89));
    return { latitude, longitude: wrapped(this.#middle.longitude + east / this.#degree[0]) };
  }

  /** Shows the cameras, some of what each one faces, and these other places. */
  fit(poses, range, places) {
    this.#centre(poses[0]);
    this.scale = 1;
    const own = [...poses, ...places].map((each) => this.at(each));
    const spread = Math.max(...own.map(([x, y]) => Math.hypot(x - own[0][0], y - own[0][1])));
    const reach = spread < MAST_METRES ? range : Math.min(range, 0.6 * spread);
    const points = [...own, ...poses.map((each) => this.along(each, each.heading, reach))];
    const [xs, ys] = [0, 1].map((axis) => points.map((each) => each[axis]));
    const [[left, right], [top, bottom]] = [xs, ys].map((v) => [Math.min(...v), Math.max(...v)]);
    this.#centre(this.placeAt((left + right) / 2, (top + bottom) / 2));
    const [across, down] = [right - left, bottom - top].map((span) => 1.4 * Math.max(span, reach));
    this.#setScale(Math.min(this.width / across, this.height / down));
  }

  pan(x, y) {
    this.#centre(this.placeAt(this.width / 2 - x, this.height / 2 - y));
  }

  /** The place at this pixel stays there. */
  zoom(factor, x = this.width / 2, y = this.height / 2) {
    const place = this.placeAt(x, y);
    this.#setScale(this.scale * factor);
    const moved = this.at(place);
    this.pan(x - moved[0], y - moved[1]);
  }

  #setScale(scale) {
    this.scale = Math.max(MIN_SCALE, Math.min(scale, MAX_SCALE));
  }

  #centre({ latitude, longitude }) {
    const flattening = 1 - ECCENTRICITY_SQUARED * Math.sin(latitude * RADIANS) ** 2;
    const across = (EQUATOR / Math.sqrt(flattening)) * RADIANS;
    this.#middle = { latitude, longitude };
    this.#degree = [
      across * Math.cos(latitude * RADIANS),
      (across * (1 - ECCENTRICITY_SQUARED)) / flattening,
    ];
  }
}
