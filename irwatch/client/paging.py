"""Follows a query through its pages."""

from collections.abc import Callable, Iterator
from typing import Any

from irwatch.limits import MAX_PAGE_SIZE


def all_pages(call: Callable[[Any], Any], request: Any, field: str) -> Iterator[Any]:
    """The items in `field` of every page. Without a size of its own, it asks for the largest."""
    request.page_size = request.page_size or MAX_PAGE_SIZE
    while True:
        page = call(request)
        yield from getattr(page, field)
        if not page.next_page_token:
            return
        request.page_token = page.next_page_token
