"""`Store.docs`."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from slotbook._api.results import Server
from slotbook._docs_site.serving import serving
from slotbook._docs_site.site import site_of
from slotbook._listening import LOOPBACK, listen
from slotbook._store import StoreOnDisk


@contextmanager
def docs(path: Path, port: int) -> Iterator[Server]:
    # The port comes first, since the site can take a minute to make.
    with listen(LOOPBACK, port) as listener, serving(listener, site_of(StoreOnDisk(path))):
        yield Server(url=f"http://{LOOPBACK}:{listener.getsockname()[1]}/")
