import json
import socket
import sys
from contextlib import ExitStack, closing
from http.client import HTTPResponse

import pytest

from tests.factories import FIVE, friendly_sheet
from tests.faults.table_client import deal_path, new_deal, stored_ids
from tests.servers import PATIENCE, Server, Site

IMPATIENT = "import tracker.cli, tracker.gateway; tracker.gateway.SILENCE = 0.1; tracker.cli.main()"


@pytest.fixture
def sheet(transactional_db):
    return friendly_sheet(preset="bezirkswertung", players=FIVE)


@pytest.fixture(scope="module")
def empty_server(tmp_path_factory):
    with Server(Site(tmp_path_factory.mktemp("gateway") / "data")) as server:
        yield server


def send(server, request):
    phone = socket.create_connection(("127.0.0.1", server.port), timeout=PATIENCE)
    phone.sendall(request)
    return phone


def start_of_deal(sheet, deal, missing):
    """All of the JSON arrives, so that only its announced length shows that the request is not whole."""
    body = json.dumps(deal)
    head = f"PUT {deal_path(sheet, 1)} HTTP/1.1\r\nHost: pub\r\nContent-Length: {len(body) + missing}"
    return f"{head}\r\n\r\n{body}".encode()


def status_on(phone):
    with closing(HTTPResponse(phone)) as response:
        response.begin()
        return response.status


def test_phones_that_fall_silent_halfway_keep_nobody_waiting(shared_site, sheet):
    with Server(shared_site) as server, ExitStack() as phones:
        for _ in range(50):
            phones.enter_context(send(server, start_of_deal(sheet, new_deal(), missing=9)))
        deal = new_deal()

        assert server.request("PUT", deal_path(sheet, 1), deal).status == 201
        assert server.get("/healthz").status == 200
        assert stored_ids(sheet) == [deal["id"]]


def test_slow_phone_is_heard_out(shared_site, sheet):
    deal = new_deal()
    with Server(shared_site) as server, send(server, start_of_deal(sheet, deal, missing=1)) as phone:
        assert server.get("/healthz").status == 200
        phone.sendall(b" ")

        assert (status_on(phone), stored_ids(sheet)) == (201, [deal["id"]])


def test_silent_phone_is_hung_up_on(shared_site, sheet, pytestconfig):
    shared_site.variables["PYTHONPATH"] = str(pytestconfig.rootpath)
    shared_site.program = (sys.executable, "-c", IMPATIENT)
    with Server(shared_site) as server, send(server, start_of_deal(sheet, new_deal(), missing=9)) as phone:
        assert (status_on(phone), phone.recv(1), stored_ids(sheet)) == (408, b"", [])
        assert "Traceback" not in server.output


def test_half_a_request_stores_nothing(shared_site, sheet):
    with Server(shared_site) as server, send(server, start_of_deal(sheet, new_deal(), missing=9)) as phone:
        phone.shutdown(socket.SHUT_WR)
        while phone.recv(1000):
            pass

        assert server.request("PUT", deal_path(sheet, 1), deal := new_deal()).status == 201
        assert (stored_ids(sheet), "Traceback" in server.output) == ([deal["id"]], False)


def test_deal_sent_in_chunks_is_stored(shared_site, sheet):
    deal = new_deal()
    body = json.dumps(deal).encode()
    with Server(shared_site) as server, closing(server.connect()) as connection:
        connection.request("PUT", deal_path(sheet, 1), iter([body[:9], body[9:]]))

        assert (connection.getresponse().status, stored_ids(sheet)) == (201, [deal["id"]])


@pytest.mark.parametrize(
    ("start", "header", "status"),
    [
        (b"GET /healthz", "Cookie: ort=Gänserndorf".encode(), 200),
        (b"GET /healthz", "User-Agent: Händi".encode("latin-1"), 200),
        ("GET /healthz?ort=Gänserndorf".encode(), b"Accept: */*", 200),
        (b"GET /seasons/G%C3%A4nserndorf/", b"Accept: */*", 404),
        (b"GET /seasons/G%E4nserndorf/", b"Accept: */*", 404),
        (b"HEAD /healthz", b"Content-Length: 0", 200),
    ],
)
def test_umlauts_and_empty_bodies_get_their_answer(empty_server, start, header, status):
    with send(empty_server, b"%s HTTP/1.1\r\nHost: pub\r\n%s\r\n\r\n" % (start, header)) as phone:
        assert status_on(phone) == status
