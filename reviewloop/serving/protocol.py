"""uvicorn's HTTP, with a limit on a request's head, of which its parser would keep any amount."""

from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol

LARGEST_HEAD = 256 * 1024  # X-Reviewloop-Input may be long
LINGERS_S = 2
_WHY = b'{"detail": "The request\'s headers are larger than 256 KB."}'
_REFUSAL = (
    b"HTTP/1.1 431 Request Header Fields Too Large\r\ncontent-type: application/json\r\n"
    b"connection: close\r\ncontent-length: %d\r\n\r\n%s" % (len(_WHY), _WHY)
)


class LimitedHead(HttpToolsProtocol):
    _room = LARGEST_HEAD  # for bytes that are not of a body, so also for the trailers that may follow one
    _has_refused = False

    def data_received(self, data: bytes) -> None:
        while data and self._room > 0 and not self.transport.is_closing():
            some, data = data[: self._room], data[self._room :]
            self._room -= len(some)
            super().data_received(some)
        if self._room <= 0 and not self._has_refused:
            self._has_refused = True
            self.transport.write(_REFUSAL)
            # A client reads no answer while it sends, and closing now would reset the connection under it.
            self.loop.call_later(LINGERS_S, self.transport.close)

    def on_body(self, body: bytes) -> None:
        self._room = LARGEST_HEAD
        super().on_body(body)

    def on_message_complete(self) -> None:
        self._room = LARGEST_HEAD
        super().on_message_complete()
