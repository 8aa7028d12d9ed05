"""A real S3 server on 127.0.0.1, behind a proxy that counts requests and makes faults. conftest.py has the fixtures."""

import http.client
import io
import json
import os
import re
import shutil
import socket
import subprocess
import sys
import threading
import time
from contextlib import ExitStack, contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import unquote

import pyarrow as pa
import pyarrow.parquet as pq

HOST = "127.0.0.1"
KEY, SECRET = "AKIATAPECHECKTEST0001", "s3cr3t-that-must-not-be-shown"
START_SECONDS = 90


def find_weed():
    """On the PATH, or where `make test-s3` puts it."""
    return shutil.which("weed") or shutil.which("weed", path=Path(sys.prefix) / "seaweedfs" / "bin")


def environment(port):
    """All that a client might otherwise look for on another host, or in the files of whoever runs the tests."""
    return {
        "AWS_ACCESS_KEY_ID": KEY,
        "AWS_SECRET_ACCESS_KEY": SECRET,
        "AWS_REGION": "us-east-1",
        "AWS_DEFAULT_REGION": "us-east-1",
        "AWS_ENDPOINT_URL": f"http://{HOST}:{port}",
        "AWS_EC2_METADATA_DISABLED": "true",
        "AWS_CONFIG_FILE": os.devnull,
        "AWS_SHARED_CREDENTIALS_FILE": os.devnull,
        "no_proxy": HOST,
    }


def free_ports(count):
    with ExitStack() as stack:
        sockets = [stack.enter_context(socket.create_server((HOST, 0))) for _ in range(count)]
        return [each.getsockname()[1] for each in sockets]


@contextmanager
def seaweed(folder):
    """Yields its S3 port."""
    names = [f"{part}.port{kind}" for part in ("s3", "master", "volume", "filer") for kind in ("", ".grpc")]
    ports = dict(zip(names, free_ports(len(names)), strict=True))
    credentials = [{"accessKey": KEY, "secretKey": SECRET}]
    identity = {"name": "tests", "credentials": credentials, "actions": ["Admin", "Read", "Write", "List"]}
    (folder / "s3.json").write_text(json.dumps({"identities": [identity]}))
    command = [
        *(find_weed(), "server", "-dir=.", f"-ip={HOST}", f"-ip.bind={HOST}", "-master.telemetry=false"),
        *("-s3", "-s3.config=s3.json", "-s3.port.iceberg=0", "-s3.localSocket=s3.sock"),
        *("-filer.localSocket=filer.sock", "-master.raftHashicorp", "-master.electionTimeout=1s"),
        *("-master.volumeSizeLimitMB=64", "-volume.max=100", "-volume.minFreeSpace=0"),
        *(f"-{name}={port}" for name, port in ports.items()),
    ]
    with (folder / "log").open("w") as log:
        server = subprocess.Popen(command, cwd=folder, stdout=log, stderr=log, env={"HOME": str(folder)})
    try:
        deadline = time.monotonic() + START_SECONDS
        while not _is_listening(ports["s3.port"]):
            assert server.poll() is None and time.monotonic() < deadline, (folder / "log").read_text()
            time.sleep(0.1)
        yield ports["s3.port"]
    finally:
        server.kill()
        server.wait()


def _is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex((HOST, port)) == 0


class Proxy(ThreadingHTTPServer):
    """`requests` has lines such as `GET /bucket/key`, and `LIST /bucket?...` for a page of a listing."""

    def __init__(self, server_port):
        super().__init__((HOST, 0), _Forwarder)
        self.target, self.requests, self.faults = server_port, [], {}
        self.is_over = threading.Event()

    def fail(self, pattern, fault):
        """Of requests that match: an HTTP status, "hang", "cut", or a function to call before each is passed on."""
        self.faults[pattern] = fault

    def count(self, pattern=""):
        return sum(bool(re.search(pattern, line)) for line in self.requests)

    def handle_error(self, request, client_address):
        """A client that gives up leaves a broken pipe."""


class _Forwarder(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def forward(self):
        line = f"{'LIST' if 'list-type=' in self.path else self.command} {unquote(self.path)}"
        self.server.requests.append(line)
        fault = next(
            (each for pattern, each in list(self.server.faults.items()) if re.search(pattern, line)), None
        )
        if isinstance(fault, int):
            # As AWS does, it quotes the key.
            code = {403: "AccessDenied", 503: "SlowDown"}.get(fault, "InternalError")
            body = f"<Error><Code>{code}</Code><Message>Not for {KEY}</Message></Error>".encode()
            return self.answer(fault, [("Content-Length", len(body))], body)
        if fault == "hang":
            self.close_connection = True
            return self.server.is_over.wait()
        if callable(fault):
            fault()
        server = http.client.HTTPConnection(HOST, self.server.target)
        server.request(self.command, self.path, headers=dict(self.headers))
        response = server.getresponse()
        body, headers = response.read(), dict(response.getheaders())
        server.close()
        if headers.pop("Transfer-Encoding", None):
            headers["Content-Length"] = len(body)
        self.close_connection = fault == "cut"
        return self.answer(
            response.status, headers.items(), body[: len(body) // 2] if fault == "cut" else body
        )

    do_GET = do_HEAD = forward

    def answer(self, status, headers, body):
        self.send_response_only(status)
        for name, value in headers:
            self.send_header(name, str(value))
        self.end_headers()
        self.wfile.write(b"" if self.command == "HEAD" else body)

    def log_message(self, *arguments):
        pass


@contextmanager
def proxy_to(port):
    with Proxy(port) as proxy:
        threading.Thread(target=proxy.serve_forever, args=(0.02,), daemon=True).start()
        try:
            yield proxy
        finally:
            proxy.is_over.set()
            proxy.shutdown()


class Bucket:
    """Written past the proxy, so that `proxy.requests` are Tapecheck's alone."""

    def __init__(self, name, proxy):
        from pyarrow import fs

        self.name, self.url, self.proxy = name, f"s3://{name}", proxy
        self.files = fs.S3FileSystem(
            access_key=KEY,
            secret_key=SECRET,
            region="us-east-1",
            endpoint_override=f"http://{HOST}:{proxy.target}",
            allow_bucket_creation=True,
            allow_bucket_deletion=True,
            allow_delayed_open=True,
            # A cold server is slow, and an upload that was tried twice may land after a test has listed it.
            request_timeout=START_SECONDS,
        )
        self.files.create_dir(name)

    def put(self, key, content):
        """Text, bytes, or an Arrow table, as Parquet. Returns the object's address."""
        if isinstance(content, pa.Table):
            pq.write_table(content, buffer := io.BytesIO())
            content = buffer.getvalue()
        with self.files.open_output_stream(f"{self.name}/{key}", compression=None) as stream:
            stream.write(content.encode() if isinstance(content, str) else content)
        return f"{self.url}/{key}"

    def upload(self, folder, prefix):
        for path in filter(Path.is_file, Path(folder).rglob("*")):
            self.put(f"{prefix}/{path.relative_to(folder).as_posix()}", path.read_bytes())
        return f"{self.url}/{prefix}"

    def delete(self, key):
        with suppress(FileNotFoundError):
            self.files.delete_file(f"{self.name}/{key}")
