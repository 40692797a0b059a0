"""The systems that take tracks: a TAK server with a client, and a SAPIENT fusion node."""

import contextlib
import socket
import socketserver
import ssl
import struct
import subprocess
import threading
import time
from xml.etree import ElementTree

from sapient_msg.bsi_flex_335_v2_0.sapient_message_pb2 import SapientMessage

from orchestrator.settings.credentials import make_credentials
from tests.support.commands import needed
from tests.support.isolation import serving
from tests.support.tools import wait_for
from workers.children import free_port, spawn, stop

TASK = "01ARZ3NDEKTSV4RRFFQ69G5FAV"


@contextlib.contextmanager
def tak_server(folder, events, is_secure=False):
    """taky. Yields its settings as an output; what another client gets goes into `events`."""
    port, keys = free_port("127.0.0.1"), folder / "keys"
    make_credentials(keys, [])
    (folder / "taky.conf").write_text(
        f"[taky]\nbind_ip = 127.0.0.1\nroot_dir = {folder}\n[cot_server]\nport = {port}\n"
        f"[dp_server]\nupload_path = {folder}\n[ssl]\nenabled = {is_secure}\n"
        f"client_cert_required = false\nca = {keys}/ca.pem\nca_key = {keys}/server.key\n"
        f"cert = {keys}/server.pem\nkey = {keys}/server.key\ncert_db = {folder}/certs.txt\n"
    )
    server = spawn([needed("taky"), "-c", str(folder / "taky.conf")], stderr=subprocess.DEVNULL)

    def connect():
        with contextlib.suppress(ConnectionError):
            return socket.create_connection(("127.0.0.1", port))

    def read():
        rest = b""
        with contextlib.suppress(OSError):
            while data := client.recv(2**16):
                *whole, rest = (rest + data).split(b"</event>")
                events.extend(ElementTree.fromstring(each.strip() + b"</event>") for each in whole)

    try:
        client, output = wait_for(connect, 30), {"url": f"tcp://127.0.0.1:{port}"}
        if is_secure:
            tls = ssl.create_default_context(cafile=keys / "ca.pem")
            client = tls.wrap_socket(client, server_hostname="127.0.0.1")
            output = {"url": f"tls://127.0.0.1:{port}", "ca_file": str(keys / "ca.pem")}
        with client:
            threading.Thread(target=read, daemon=True).start()
            yield output
    finally:
        stop(server)


@contextlib.contextmanager
def sapient_node(received):
    """It acknowledges each registration, and sets a task. `received` gets (time, message)."""

    class Handler(socketserver.StreamRequestHandler):
        def handle(self):
            with contextlib.suppress(ConnectionError):
                while length := self.rfile.read(4):
                    message = SapientMessage.FromString(
                        self.rfile.read(*struct.unpack("<I", length))
                    )
                    received.append((time.time_ns(), message))
                    if message.HasField("registration"):
                        self.send(message, registration_ack={"acceptance": True})
                        task = {"task_id": TASK, "control": "CONTROL_START"}
                        self.send(message, task=task | {"command": {"request": "Status"}})

        def send(self, asked, **content):
            data = SapientMessage(destination_id=asked.node_id, **content).SerializeToString()
            self.wfile.write(struct.pack("<I", len(data)) + data)

    with serving(Handler) as port:
        yield {"url": f"tcp://127.0.0.1:{port}"}
