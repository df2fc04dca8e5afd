"""Stand-ins on loopback for the services that notices go through."""

import email
import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from socketserver import StreamRequestHandler

PASSWORD = "hunter2"


class _Service(ThreadingHTTPServer):
    """As a context manager, it serves from a thread. `received` has a dict for each message."""

    def __init__(self, handler):
        super().__init__(("127.0.0.1", 0), handler)
        self.place = f"127.0.0.1:{self.server_port}"
        self.received = []

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()


class WebService(_Service):
    """Takes JSON, as ntfy does. It answers with `status`, once `may_answer` is set."""

    def __init__(self):
        super().__init__(_WebHandler)
        self.url = f"ntfy://club:{PASSWORD}@{self.place}/{{topic}}?mode=private"
        self.status = 200
        self.may_answer = threading.Event()
        self.may_answer.set()


class _WebHandler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.server.may_answer.wait()
        if self.server.status == 200:
            self.server.received.append(body)
        self.send_response(self.server.status)
        self.send_header("Content-Length", "0")
        self.end_headers()

    def log_message(self, *_):
        pass


class MailService(_Service):
    def __init__(self):
        super().__init__(_MailHandler)
        self.url = f"mailto://{self.place}?from=club@example.org&to={{email}}"


class _MailHandler(StreamRequestHandler):
    def handle(self):
        recipients = []
        self.wfile.write(b"220 ready\r\n")
        for line in self.rfile:
            verb = line[:4].upper()
            if verb == b"RCPT":
                recipients.append(line.decode().partition(":")[2].strip())
            elif verb == b"DATA":
                self.wfile.write(b"354 go on\r\n")
                mail = email.message_from_bytes(b"".join(iter(self.rfile.readline, b".\r\n")))
                self.server.received.append({"recipients": recipients, "mail": mail})
            self.wfile.write(b"250 ok\r\n")
