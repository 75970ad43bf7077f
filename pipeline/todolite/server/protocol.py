"""uvicorn's fast HTTP parser, which by itself would hold headers of any length in memory."""

from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol

MAX_HEAD = 65_536


class BoundedProtocol(HttpToolsProtocol):
    _unfinished = 0  # bytes that have come since a head ended, or a piece of a body came

    def data_received(self, data: bytes) -> None:
        self._unfinished += len(data)
        super().data_received(data)
        if self._unfinished > MAX_HEAD and not self.transport.is_closing():
            self.send_400_response(f"The headers are over {MAX_HEAD:,} bytes.")

    def on_headers_complete(self) -> None:
        self._unfinished = 0
        super().on_headers_complete()

    def on_body(self, body: bytes) -> None:
        self._unfinished = 0
        super().on_body(body)
