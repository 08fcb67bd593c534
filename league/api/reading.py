from collections.abc import Callable
from typing import Any, TypeVar

from ninja import Router
from ninja.decorators import decorate_view

from league.api.schemas import Refusal
from league.web.caching import cached_page

Operation = TypeVar("Operation", bound=Callable[..., Any])


def readable(router: Router, path: str, answer: type) -> Callable[[Operation], Operation]:
    """A GET that anyone may ask, cached like a public page."""
    route = router.get(path, response={200: answer, 404: Refusal})
    return lambda operation: route(decorate_view(cached_page)(operation))
