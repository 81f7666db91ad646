"""The example in docs/deploy/, with only its ports and files changed, in front of a real server."""

import re
import shutil
import socket
import ssl
import subprocess
import sys
from http.client import HTTPSConnection
from http.server import BaseHTTPRequestHandler, HTTPServer
from threading import Thread
from types import SimpleNamespace

import pytest

from tests.site.friends import HURRIED, Friend, gather, play_on
from tests.site.player import Player
from tests.site.servers import ROOT, Server, free_port, listening, make_certificate, wait_until

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="needs several loopback addresses")


class Visitor(Player):
    """Comes over TLS, from its own loopback address."""

    address = "127.0.0.2"

    def connect(self):
        self.extra_headers["Origin"] = self.server.url
        port, proxy = self.server.port, "::1" if ":" in self.address else "127.0.0.1"
        connection = HTTPSConnection("localhost", port)
        plain = socket.create_connection((proxy, port), 30, source_address=(self.address, 0))
        connection.sock = self.server.tls.wrap_socket(plain, server_hostname="localhost")
        return connection


def configure(folder, port, plain_port, nodes):
    example = (ROOT / "docs/deploy/nginx.conf").read_text(encoding="utf-8")
    upstream = re.search(r"server 127.0.0.1:8000.*;", example)[0]
    files, connections = re.findall(r"^# +(worker_\w+ \d+;)", example, re.MULTILINE)
    for old, new in {
        "/etc/letsencrypt/live/durak.example": str(folder),
        "durak.example": "localhost",
        "listen 80": f"listen 127.0.0.1:{plain_port}",
        "listen 443": f"listen 127.0.0.1:{port}",
        "listen [::]:80": f"listen [::1]:{plain_port}",
        "listen [::]:443": f"listen [::1]:{port}",
        "/var/log/nginx": str(folder),
        upstream: " ".join(upstream.replace("8000", str(node)) for node in nodes),
    }.items():
        assert old in example
        example = example.replace(old, new)
    spools = "".join(
        f"{kind}_temp_path {kind};" for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    )
    main = f"daemon off; master_process off; pid pid; error_log errors; {files} events {{ {connections} }}"
    (folder / "nginx.conf").write_text(f"{main} http {{ access_log off; {spools} {example} }}", "utf-8")
    make_certificate(folder)


@pytest.fixture(scope="module")
def proxy(require, new_folder, tmp_path_factory):
    nginx = require(shutil.which("nginx") or shutil.which("/usr/sbin/nginx"), "nginx")
    require(shutil.which("openssl"), "openssl")
    try:
        socket.create_server(("::1", 0), family=socket.AF_INET6).close()
    except OSError:
        pytest.skip("nginx cannot start with the example where IPv6 is switched off.")
    folder, port, plain_port = tmp_path_factory.mktemp("nginx"), free_port(), free_port()
    url = f"https://localhost:{port}"
    with Server(
        new_folder(), "--workers", "1", DURAK_PUBLIC_URL=url, DURAK_SESSIONS_PER_HOUR="2", **HURRIED
    ) as node:
        configure(folder, port, plain_port, [free_port(), node.port])  # the first node is down
        with subprocess.Popen([nginx, "-p", folder, "-c", "nginx.conf", "-e", "errors"]) as process:
            try:
                wait_until(lambda: listening(port), 10)
                tls = ssl.create_default_context(cafile=folder / "fullchain.pem")
                yield SimpleNamespace(
                    url=url, port=port, plain_port=plain_port, tls=tls, node=node, folder=folder
                )
            finally:
                process.terminate()


def test_a_whole_game_over_https(proxy):
    visitor = Visitor(proxy)
    page = visitor.request("/")
    assert page.headers["Strict-Transport-Security"] == "max-age=31536000"
    assert f'rel="canonical" href="{proxy.url}/"' in page.text
    cookies = visitor.send("deal").headers.get_all("Set-Cookie")
    assert [cookie for cookie in cookies if re.search("durak_.*=.*HttpOnly.*SameSite=Lax.*Secure", cookie)]
    assert visitor.finish().request("/game/podkidnoy/record/").status == 200
    assert visitor.request(re.search(r'src="(/static/[^"]+)"', page.text)[1]).status == 200


def test_a_game_in_a_room_is_streamed_over_https(proxy):
    class Far(Visitor, Friend):
        address = "127.0.0.5"

    host, guest = friends = gather([Far(proxy), Far(proxy)], seats=2, deck=24)
    assert f'href="{proxy.url}{host.path}"' in host.html
    with guest.stream() as events:
        first = next(events)
        host.press("start")
        assert next(events) > first  # a buffering proxy would hold it back
    while host.state != "over":
        play_on(friends)


def test_plain_http_is_sent_to_https_but_for_the_health_address(proxy):
    assert (
        Player(SimpleNamespace(port=proxy.plain_port))
        .request("/faq/")
        .headers["Location"]
        .startswith("https:")
    )
    direct = Player(proxy.node)
    assert direct.request("/prostoy/").headers["Location"] == f"{proxy.url}/prostoy/"
    assert Player(proxy.node, Host="node-1").request("/health/").status == 200


def test_the_limit_counts_the_visitors_own_address_whatever_they_claim(proxy):
    def deal(address, claim):
        visitor = Visitor(proxy, X_Forwarded_For=claim)
        visitor.address = address
        return visitor.reload().send("deal").status

    # Five, so that three fall within one hour of the clock.
    statuses = [deal("127.0.0.3", f"192.0.2.{number}") for number in range(5)]
    assert statuses[:2] == [200, 200]
    assert 429 in statuses
    assert deal("127.0.0.4", "127.0.0.3") == 200


def test_a_visitor_can_come_over_ipv6(proxy):
    visitor = Visitor(proxy)
    visitor.address = "::1"
    assert visitor.deal().seal
    socket.create_connection(("::1", proxy.plain_port)).close()


def test_a_node_that_failed_is_tried_again_within_seconds(proxy):
    visitor = Visitor(proxy)
    proxy.node.kill()
    with HTTPServer(("127.0.0.1", proxy.node.port), BaseHTTPRequestHandler, False) as stand_in:
        try:  # a real node takes too long to start; the stand-in answers 501 at once
            assert visitor.request("/").status == 502
            stand_in.server_bind()
            stand_in.server_activate()
            Thread(target=stand_in.handle_request, daemon=True).start()
            wait_until(lambda: visitor.request("/").status == 501, 6)
        finally:
            stand_in.server_close()
            proxy.node.start()


def test_no_log_keeps_an_address_or_a_link(proxy):
    visitor = Visitor(proxy)
    proxy.node.kill()
    try:
        assert visitor.request("/review/a-whole-game/").status == 502
    finally:
        proxy.node.start()
    failures, errors = ((proxy.folder / name).read_text("utf-8") for name in ("durak.log", "errors"))
    assert " 502 " in failures
    assert not re.search(f"a-whole-game|{visitor.address}", failures + errors)
