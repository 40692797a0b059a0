import js from "@eslint/js";
import globals from "globals";

const STATIC = "orchestrator/console/static";
// These are older than the linter. Every other file is checked.
const UNCHECKED = [
  "api.js",
  "camera/drawing.js",
  "camera/page.js",
  "camera/pose.js",
  "camera/rules.js",
  "camera/zones.js",
  "dom.js",
  "format.js",
  "history/timeline.js",
  "history/track.js",
  "main.js",
  "paging.js",
  "paint.js",
  "previews.js",
  "session.js",
  "sound.js",
  "state.js",
  "strip.js",
  "viewer.js",
  "views/cameras.js",
  "views/system.js",
  "views/wall.js",
  "widgets.js",
];

export default [
  { ignores: [".*/", "build/", ...UNCHECKED.map((file) => `${STATIC}/${file}`)] },
  js.configs.recommended,
  {
    files: [`${STATIC}/**/*.js`],
    languageOptions: { globals: globals.browser },
    rules: { eqeqeq: "error", "no-var": "error", "prefer-const": "error" },
  },
];
