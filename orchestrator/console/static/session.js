// Finds out what the user may do, and asks for a token where the service needs one.

import { request } from "./api.js";
import { fill, h } from "./dom.js";
import { capital } from "./format.js";
import { button, empty, field, form } from "./widgets.js";

const SIGN_OUT_MS = 1000;

export async function signIn(main) {
  for (;;) {
    try {
      return await request("session");
    } catch (error) {
      if (error.status === 401) return askForToken(main);
      fill(main, empty("Cannot reach irwatch", `${capital(error.message)}. Trying again…`));
      await new Promise((resolve) => setTimeout(resolve, 2000));
    }
  }
}

/** `onOffline` stops the page, if the service cannot be told at once. */
export async function signOut(onOffline) {
  // With this cookie the service ends the session at the next contact, however late that is.
  document.cookie = `__Host-irwatch-${location.port || 443}-out=1; Secure; Path=/; SameSite=Strict`;
  try {
    await request("session", { method: "DELETE" }, SIGN_OUT_MS);
    location.reload();
  } catch {
    onOffline(); // A reload would give the browser's own error page.
    const again = button("Sign in", () => location.reload());
    fill(document.body, empty("Signed out", "This page no longer watches.", again));
  }
}

function askForToken(main) {
  return new Promise((resolve) => {
    const submit = async ({ token }) => {
      const [secret] = token.trim().split(/\s/); // A name may follow it.
      const headers = { Authorization: `Bearer ${secret}` };
      if (/[^ -~]/.test(secret)) throw new Error("the token is missing or wrong");
      resolve(await request("session", { method: "POST", headers }));
    };
    const input = h("input", {
      name: "token",
      type: "password",
      autocomplete: "current-password",
      required: true,
    });
    const hint = "A line of read.token to watch, guard.token to review, or admin.token to set up.";
    const brand = h("h1.brand", h("img", { src: "icon.svg", alt: "" }), "irwatch");
    const fields = field("Token", input, hint);
    fill(main, h(".panel.sign-in", brand, form(submit, fields, h("button.primary", "Sign in"))));
    input.focus();
  });
}
