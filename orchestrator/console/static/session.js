// Finds out what the user may do, and asks for a token where the service needs one.

import { request } from "./api.js";
import { fill, h } from "./dom.js";
import { capital } from "./format.js";
import { empty, field, form } from "./widgets.js";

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

export async function signOut() {
  await request("session", { method: "DELETE" });
  location.reload();
}

function askForToken(main) {
  return new Promise((resolve) => {
    const submit = async ({ token }) => {
      const headers = { Authorization: `Bearer ${token.trim()}` };
      if (/[^ -~]/.test(token.trim())) throw new Error("the token is missing or wrong");
      resolve(await request("session", { method: "POST", headers }));
    };
    const input = h("input", {
      name: "token",
      type: "password",
      autocomplete: "current-password",
      required: true,
    });
    const hint = "A line of read.token to watch, or of admin.token to make changes too.";
    const brand = h("h1.brand", h("img", { src: "icon.svg", alt: "" }), "irwatch");
    const fields = field("Token", input, hint);
    fill(main, h(".panel.sign-in", brand, form(submit, fields, h("button.primary", "Sign in"))));
    input.focus();
  });
}
