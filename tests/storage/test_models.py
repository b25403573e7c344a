"""Downloads come from a server of the test's own, which plays both the hub and Vosk's makers."""

import hashlib
import io
import random
import shutil
import sys
import threading
import zipfile
from concurrent.futures import ThreadPoolExecutor
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from types import SimpleNamespace

import pytest
from huggingface_hub.utils._xet_progress_reporting import XetDownloadProgressReporter
from msgspec.structs import replace

from facilitator.cli.models import ensure_models
from facilitator.engine.settings import Settings
from facilitator.problem import Problem
from facilitator.storage import models
from facilitator.storage.manifest import VOSK_PARTS, Archive, ModelFile, manifest

WEIGHTS = random.Random(1).randbytes(600_000)


def vosk_archive(parts=VOSK_PARTS):
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w") as zipped:
        for path, _ in parts:
            zipped.writestr(zipfile.ZipInfo(f"vosk-model/{path}"), WEIGHTS)
    return archive.getvalue()


class Publisher(BaseHTTPRequestHandler):
    def do_HEAD(self):
        self.server.requests.append(self.path)
        self.send_response(self.server.status)
        self.send_header("Content-Length", str(len(self.server.body)))
        self.send_header("ETag", '"1"')
        self.send_header("X-Repo-Commit", manifest()["piper"].revision)
        self.end_headers()

    def do_GET(self):
        self.do_HEAD()
        self.wfile.write(self.server.body[: self.server.hang_up_after])

    def log_message(self, *arguments):
        pass


@pytest.fixture(autouse=True)
def server(tmp_path, monkeypatch):
    server = ThreadingHTTPServer(("127.0.0.1", 0), Publisher)
    server.requests, server.status, server.body, server.hang_up_after = [], 200, vosk_archive(), None
    address = f"http://127.0.0.1:{server.server_port}"
    template = address + "/{repo_id}/resolve/{revision}/{filename}"
    monkeypatch.setattr("huggingface_hub.constants.HUGGINGFACE_CO_URL_TEMPLATE", template)
    monkeypatch.setattr("huggingface_hub.constants.ENDPOINT", address)
    monkeypatch.setattr("huggingface_hub.constants.HF_HUB_CACHE", str(tmp_path / "hub"))
    monkeypatch.setattr(models, "cache", lambda: tmp_path / "cache")
    voice = ModelFile("en/voice.onnx", len(WEIGHTS), hashlib.sha256(WEIGHTS).hexdigest())
    monkeypatch.setitem(manifest(), "piper", replace(manifest()["piper"], files=(voice,)))
    archive = Archive(len(server.body), hashlib.sha256(server.body).hexdigest())
    vosk = replace(manifest()["vosk"], source=f"{address}/vosk-model.zip", archive=archive)
    monkeypatch.setitem(manifest(), "vosk", vosk)
    threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
    yield server
    server.shutdown()
    server.server_close()


def assert_refused(name, key):
    with pytest.raises(Problem, match=key):
        models.fetch(name)
    assert models.missing([name]) == [name]
    assert [path.suffix for path in models.models_folder().iterdir()] in ([".lock"], [])


def test_a_missing_or_unknown_model_is_a_problem_and_no_download(server):
    for name, key in ("piper", "missing"), ("../piper", "unknown"):
        with pytest.raises(Problem, match=key):
            models.model_folder(name)
    assert server.requests == []


def test_a_hub_model_is_fetched_once_at_its_pinned_revision(server):
    server.body, shares = WEIGHTS, []
    with ThreadPoolExecutor(2) as two_facilitators:
        list(two_facilitators.map(lambda _: models.fetch("piper", shares.append), range(2)))
    assert [path.read_bytes() for path in models.piper_voices()] == [WEIGHTS]
    assert shares.count(1) == 1
    assert set(server.requests) == {
        f"/rhasspy/piper-voices/resolve/{manifest()['piper'].revision}/en/voice.onnx"
    }


def test_a_download_with_the_wrong_checksum_is_never_used(server):
    server.body = WEIGHTS[::-1]
    assert_refused("piper", "broken_download")


def test_a_model_damaged_on_disk_is_noticed_and_fetched_again(server):
    server.body = WEIGHTS
    models.fetch("piper")
    [voice] = models.piper_voices()
    voice.write_bytes(WEIGHTS[:100])
    assert models.missing(["piper"]) == ["piper"]
    voice.write_bytes(WEIGHTS[::-1])
    assert not models.is_intact("piper")
    models.fetch("piper")
    assert voice.read_bytes() == WEIGHTS


@pytest.mark.parametrize("name", ["piper", "vosk"])
def test_a_refusal_is_a_problem(server, name):
    server.status = 404
    assert_refused(name, "unreachable")


def test_an_interrupted_download_is_never_used_and_the_next_one_works(server):
    server.hang_up_after = 100_000
    assert_refused("vosk", "unreachable")
    server.hang_up_after = None
    (models.models_folder() / ".vosk.partial/unpacked/vosk-model/left by a kill").mkdir(parents=True)
    models.fetch("vosk")
    assert sorted(path.name for path in models.model_folder("vosk").iterdir()) == ["am", "conf", "graph"]


@pytest.mark.parametrize(
    "body",
    [
        b"<h1>Sign in to use the wifi</h1>",
        vosk_archive().replace(WEIGHTS[:9], bytes(9)),
        vosk_archive(VOSK_PARTS[:2]),
        vosk_archive(VOSK_PARTS[::-1]),
    ],
    ids=["web page", "flipped bytes", "no graph", "a sound archive, but another"],
)
def test_a_broken_archive_is_never_used(server, body):
    server.body = body
    assert_refused("vosk", "broken_download")


@pytest.mark.parametrize("name", ["piper", "vosk"])
@pytest.mark.parametrize("own_folder", [True, False])
def test_models_can_be_carried_over_on_a_stick(server, tmp_path, name, own_folder):
    server.body = WEIGHTS if name == "piper" else vosk_archive()
    models.fetch(name)
    stick = shutil.move(models.models_folder(), tmp_path / "stick")
    server.requests.clear()
    models.copy_in(name, stick / name if own_folder else stick)
    shutil.rmtree(stick)
    assert models.is_intact(name) and server.requests == []


@pytest.mark.parametrize("name", ["piper", "vosk"])
def test_a_folder_without_the_model_is_refused(tmp_path, name):
    (tmp_path / "en").mkdir()
    (tmp_path / "en/voice.onnx").write_bytes(WEIGHTS[::-1])
    with pytest.raises(Problem, match="wrong_folder"):
        models.copy_in(name, tmp_path)


def test_a_first_run_without_a_voice_reports_in_plain_lines_and_a_second_is_silent(server, capsys):
    ensure_models(Settings(recogniser="vosk", voice="none"))
    out, err = capsys.readouterr()
    assert out == "" and err.split("\n")[1:4] == ["25 percent.", "50 percent.", "75 percent."]
    server.requests.clear()
    ensure_models(Settings(recogniser="vosk", voice="none"))
    assert capsys.readouterr() == ("", "") and server.requests == []


def test_progress_through_xet_counts_each_byte_once(monkeypatch):
    """The hub's own reporter, told of each quarter first as received and then as written."""

    def through_xet(source, path, local_dir, tqdm_class, **options):
        with XetDownloadProgressReporter(reconstruction_desc="", log_level=40, tqdm_class=tqdm_class) as bars:
            for step in range(1, 9):
                report = SimpleNamespace(
                    total_bytes=len(WEIGHTS),
                    total_transfer_bytes_completed=(step + 1) // 2 * len(WEIGHTS) // 4,
                    total_bytes_completed=step // 2 * len(WEIGHTS) // 4,
                    total_bytes_completion_rate=None,
                    total_transfer_bytes_completion_rate=None,
                )
                bars.update_progress(report)
        local_dir.mkdir(exist_ok=True)
        (local_dir / "fetched").write_bytes(WEIGHTS)
        return local_dir / "fetched"

    [voice] = manifest()["piper"].files
    two_files = replace(manifest()["piper"], files=(voice, replace(voice, path="other")))
    monkeypatch.setitem(manifest(), "piper", two_files)
    monkeypatch.setattr("huggingface_hub.hf_hub_download", through_xet)
    shares = []
    models.fetch("piper", shares.append)
    assert shares == [eighths / 8 for eighths in range(1, 9) for _ in range(2)]


def test_a_missing_cpp_runtime_is_told_before_any_download(server, tmp_path, monkeypatch):
    (tmp_path / "onnxruntime.py").write_text("raise ImportError('DLL load failed while importing it')")
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.delitem(sys.modules, "onnxruntime", raising=False)
    with pytest.raises(Problem, match="needs_cpp_runtime"):
        ensure_models(Settings(recogniser="vosk", voice="none"))
    assert server.requests == []
