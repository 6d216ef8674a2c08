import http.client
import sys
from importlib.resources import files
from urllib.parse import urlsplit

import pytest

from benchmarks.browser import GRADECORE, serving

APP = str(files("dashboard") / "app.py")
STREAMLIT = (sys.executable, "-m", "streamlit", "run", APP, "--server.headless=true", "--server.port")
SOCKET = {
    "Connection": "Upgrade",
    "Upgrade": "websocket",
    "Sec-WebSocket-Version": "13",
    "Sec-WebSocket-Key": "AAAAAAAAAAAAAAAAAAAAAA==",
}


@pytest.mark.parametrize("command", [GRADECORE, STREAMLIT], ids=["gradecore", "streamlit run"])
def test_however_it_is_started_it_answers_only_this_computer(data_folder, command):
    psutil = pytest.importorskip("psutil")
    with serving(data_folder, command) as address:
        port = urlsplit(address).port

        def status(path, **headers):
            connection = http.client.HTTPConnection("127.0.0.1", port, timeout=60)
            connection.request("GET", path, headers=headers)
            return connection.getresponse().status

        assert status("/") == status("/", Host=f"localhost:{port}") == 200
        assert status("/_stcore/stream", Origin=address, **SOCKET) == 101
        for foreign in ({"Host": "school.example"}, {"Host": "localhost.example"}, {"Origin": "http://school.example"}):
            assert status("/", **foreign) == status("/media/file.csv", **foreign) == 403
            assert status("/_stcore/stream", **foreign, **SOCKET) == 403
        sockets = [found for child in psutil.Process().children() for found in child.net_connections()]
        assert {found.laddr.ip for found in sockets if found.laddr.port == port} == {"127.0.0.1"}
