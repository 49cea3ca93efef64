"""Why an action was refused, beyond bad input. Pages, the API and commands each word these their own way."""

from reviewloop.engine.errors import BadInput, TooLarge


class NotFound(BadInput):
    pass


class Unauthorised(BadInput):
    pass


class Forbidden(BadInput):
    pass


class Conflict(BadInput):
    """The state has moved on since the caller saw it."""


class OutOfDate(Conflict):
    """So much so that nothing on the caller's page would work."""


class ChangedElsewhere(Conflict):
    """The same person has saved another text from another window."""

    def __init__(self, theirs: str) -> None:
        super().__init__("This was changed in another window, so what you typed here is not saved.")
        self.theirs = theirs


class TooManyRequests(BadInput):
    pass


class Unavailable(BadInput):
    """For now. The same request may work later."""


def http_status(error: BadInput) -> int:
    statuses = {
        Unauthorised: 401,
        Forbidden: 403,
        NotFound: 404,
        Conflict: 409,
        TooLarge: 413,
        TooManyRequests: 429,
        Unavailable: 503,
    }
    return next((status for kind, status in statuses.items() if isinstance(error, kind)), 422)
