"""The command that serves an encoder."""

from typing import Annotated

from typer import Option

from todolite.cli.use import Model


def serve(
    model: Model = None,
    port: Annotated[int, Option(min=0, max=65535, help="0 picks a free one.")] = 8000,
    host: Annotated[str, Option(help="Any but loopback needs TODOLITE_SERVER_TOKEN.")] = "127.0.0.1",
    max_body: Annotated[int, Option(min=1, help="The most bytes in a request.")] = 16_000_000,
    max_queue: Annotated[int, Option(min=1, help="The most requests that wait or run.")] = 128,
    cache: Annotated[int, Option(min=0, help="The most vectors to keep in memory.")] = 120_000,
) -> None:
    """Serve embeddings by OpenAI's API, and the other commands, over HTTP."""
    from todolite.encoder.locating import locate
    from todolite.server import listening
    from todolite.server.gate import Limits
    from todolite.server.served import ServedEncoder

    listening.serve(lambda: ServedEncoder(locate(model), cache), host, port, Limits(max_body, max_queue))
