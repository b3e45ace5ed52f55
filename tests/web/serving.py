"""Servers for tests. Most tests want the fixtures in tests/conftest.py instead."""

import threading
from contextlib import contextmanager
from types import SimpleNamespace

from fastapi.testclient import TestClient

from weathergage.web.app import create_app
from weathergage.web.server import Server, listen
from weathergage.web.settings import Settings

PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}
TABLET = {"viewport": {"width": 820, "height": 1180}, "has_touch": True, "is_mobile": True}


def in_process(data_dir, **settings):
    """Use it in a `with`. It opens no socket. A second one on the same folder is a restart."""
    return TestClient(create_app(Settings(data_dir, **settings)), base_url="http://127.0.0.1")


def another_visitor(client):
    return TestClient(client.app, base_url=str(client.base_url))


@contextmanager
def live(data_dir, port=0, public=False):
    """A real server on loopback, in a thread."""
    listener = listen("127.0.0.1", port)
    port = listener.getsockname()[1]
    url = f"http://127.0.0.1:{port}"
    server = Server(Settings(data_dir, public_url=url if public else ""))
    thread = threading.Thread(target=server.run, args=([listener],), daemon=True)
    thread.start()
    try:
        yield SimpleNamespace(url=url, port=port, data_dir=data_dir, site=server.site)
    finally:
        server.should_exit = True
        thread.join()
        listener.close()
