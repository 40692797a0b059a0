// The service's messages name settings as files and commands do. Here they get the forms' words.

const WORDS = [
  [/see --camera-ca/g, "name its certificate authority under “Login and sensor”"],
  [/as in --raw /g, "under “Login and sensor”, as in "],
  [/; see --media-dir/g, ""],
  [/\b(horizontal|vertical)_fov\b/g, "$1 view"],
  [/\bpointing_error\b/g, "pointing error"],
  [/\bmin_(?=confidence|score|size|angular|elevation)/g, "least "],
  [/\bmax_(?=size|angular|elevation)/g, "greatest "],
  [/\bangular_speed\b/g, "angular speed"],
];

export const forPeople = (text) =>
  WORDS.reduce((result, [pattern, words]) => result.replace(pattern, words), text);
