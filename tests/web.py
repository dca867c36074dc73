"""Pages on a loopback server, for a real Chromium."""

import contextlib
import http.server
import shutil
import threading
import time

from tests.support import absent, require


def require_browser():
    require("playwright")
    if not any(map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])):
        absent("Chromium")


@contextlib.contextmanager
def serving_pages():
    pages = {}

    class Handler(http.server.BaseHTTPRequestHandler):
        def do_GET(self):
            status = self.path.partition("status=")[2]
            self.send_response(int(status or 200))
            self.send_header("Content-Type", "text/html; charset=utf-8")
            self.end_headers()
            self.wfile.write(f"<!doctype html>{pages.get(self.path.partition('?')[0], '')}".encode())

        def do_POST(self):
            """Answers with the status that the address asks for, after any wait. A status of 0 drops the line."""
            self.rfile.read(int(self.headers.get("Content-Length", 0)))
            time.sleep(1.0 if "slow" in self.path else 0)
            if not self.path.endswith("status=0"):
                with contextlib.suppress(ConnectionError):
                    self.do_GET()

        do_PUT = do_DELETE = do_POST  # noqa: N815

        def log_message(self, *_):
            pass

    def serve(given):
        pages.clear()
        pages.update(given)
        return f"http://127.0.0.1:{server.server_port}{next(iter(given))}"

    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield serve
        server.shutdown()
