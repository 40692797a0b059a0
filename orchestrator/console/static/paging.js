// A list that grows a page at a time, with its loading, empty and failed states.

import { call } from "./api.js";
import { h, patch } from "./dom.js";
import { button, failed } from "./widgets.js";

/** `render` gets all the items so far, which are in each response's `field`. */
export function pagedList(method, field, render) {
  const element = h(".paged", h("p.empty", "Loading…"));
  let query, items, token;
  let turn = 0;
  let pages = 0;

  async function load(isMore) {
    const own = ++turn;
    try {
      const page = await call(method, { ...query, page_token: isMore ? token : "" });
      if (own !== turn) return;
      items = [...(isMore ? items : []), ...page[field]];
      token = page.next_page_token;
      pages = isMore ? pages + 1 : 1;
      patch(element, render(items), token && button("Show more", () => load(true)));
    } catch (error) {
      if (own === turn)
        patch(
          element,
          failed(error, () => load(false)),
        );
    }
  }

  return {
    element,
    show(newQuery) {
      query = newQuery;
      return load(false);
    },
    /** Unless the user has paged on, and would lose their place. */
    refresh: () => pages <= 1 && load(false),
  };
}
