// A list that grows a page at a time, with its loading, empty and failed states.

import { call } from "./api.js";
import { h, patch } from "./dom.js";
import { button, failed } from "./widgets.js";

/** `render` gets all the items so far, which are in each response's `field`. */
export function pagedList(method, field, render) {
  const element = h(".paged", h("p.empty", "Loading…"));
  let query, items, token;
  let turn = 0;
  let pages = 1;
  let loaded = 0;

  /** Loads the pages after the first `kept`, up to as many as the user has asked for. */
  async function load(kept) {
    const own = ++turn;
    let [found, next] = kept ? [items, token] : [[], ""];
    try {
      for (let number = kept; number < pages && (next || !number); number++) {
        const page = await call(method, { ...query, page_token: next });
        if (own !== turn) return;
        [found, next] = [[...found, ...page[field]], page.next_page_token];
      }
      [items, token, loaded] = [found, next, pages];
      patch(element, render(items), token && button("Show more", showMore));
    } catch (error) {
      if (own === turn) patch(element, failed(error, refresh));
    }
  }

  const refresh = () => load((loaded = 0));

  function showMore() {
    pages += 1;
    return load(loaded);
  }

  return {
    element,
    show(newQuery) {
      [query, pages] = [newQuery, 1];
      return refresh();
    },
    refresh,
  };
}
