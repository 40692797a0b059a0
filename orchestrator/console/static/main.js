// Starts the console, and shows the page that the address names.

import { learningPage } from "./alerts/learning.js";
import { alertsPage } from "./alerts/list.js";
import { alertPage } from "./alerts/page.js";
import { cameraPage } from "./camera/page.js";
import { fill, h } from "./dom.js";
import { historyPage } from "./history/page.js";
import { trackPage } from "./history/track.js";
import { mapPage } from "./map/page.js";
import { leave } from "./questions.js";
import { signIn, signOut } from "./session.js";
import { announceAlerts } from "./sound.js";
import { connect, disconnect, state } from "./state.js";
import { showStrip } from "./strip.js";
import { camerasPage } from "./views/cameras.js";
import { systemPage } from "./views/system.js";
import { wallPage } from "./views/wall.js";
import { empty } from "./widgets.js";

// Each takes a signal that aborts when it is left, and the address's parameters.
const PAGES = new Map([
  ["", wallPage],
  ["camera", cameraPage],
  ["map", mapPage],
  ["alerts", alertsPage],
  ["alert", alertPage],
  ["learning", learningPage],
  ["history", historyPage],
  ["track", trackPage],
  ["cameras", camerasPage],
  ["system", systemPage],
]);
// The pages that have no link of their own, and the links that they lie under.
const PARENTS = { camera: "", alert: "alerts", learning: "alerts", track: "history" };
const main = document.querySelector("main");
let visit;

const missingPage = () =>
  empty("No such page", "The address may be mistyped.", h("a.button", { href: "#/" }, "Wall"));

function route() {
  const [, name, query] = location.hash.match(/^#?\/?([^?]*)\??(.*)/);
  visit?.abort();
  visit = new AbortController();
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
  for (const link of document.querySelectorAll("nav a")) {
    link.ariaCurrent = link.hash === `#/${PARENTS[name] ?? name}` ? "page" : null;
  }
  fill(main, (PAGES.get(name) ?? missingPage)(visit.signal, new URLSearchParams(query)));
  main.scrollTop = 0;
}

const session = await signIn(main);
Object.assign(state, { admin: session.admin, guard: session.guard, name: session.name });
announceAlerts();
await connect();
showStrip();
Object.assign(document.getElementById("sign-out"), {
  hidden: !session.signed_in,
  title: session.name && `Signed in as ${session.name}`,
  onclick: () =>
    signOut(() => {
      onhashchange = null;
      visit.abort();
      disconnect();
    }),
});
document.getElementById("top").hidden = false;
onhashchange = (event) => leave(event, route);
route();
