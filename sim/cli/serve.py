"""The `serve` command."""

from typing import Annotated

from typer import Option


def serve(
    port: Annotated[int, Option(metavar="N", min=0, max=65535, help="0 takes any free port.")] = 8766,
    no_browser: Annotated[bool, Option("--no-browser", help="Only print the address.")] = False,
    host: Annotated[
        str, Option(metavar="ADDRESS", help="This computer's network address, for a tablet. There is no password.")
    ] = "127.0.0.1",
) -> None:
    """Open the web page: build an encounter, and watch the odds move."""
    import threading
    import webbrowser

    from sim.web import server

    with server.listen(port, host) as listener:
        url = server.url_of(listener)
        print(f"Holotable is at {url} (Ctrl-C stops it)", flush=True)
        if not no_browser:  # in a thread, since opening some browsers does not return until they close
            threading.Thread(target=webbrowser.open, args=(url,), daemon=True).start()
        server.serve(listener)
