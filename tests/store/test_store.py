import json
import random
import stat
import subprocess
import sys
import time

import pytest

from pai_guard.store.document import Document
from pai_guard.store.files import StoreError, replace_file
from pai_guard.store.records import Records

PREAMBLE = """
import itertools, os, resource, sys
from pai_guard.store.document import Document
from pai_guard.store.files import StoreError
from pai_guard.store.records import Records
document, records = Document(sys.argv[1] + "/state.json"), Records(sys.argv[1] + "/log.jsonl")
"""


@pytest.fixture
def document(tmp_path):
    return Document(str(tmp_path / "state.json"))


@pytest.fixture
def records(tmp_path):
    return Records(str(tmp_path / "log.jsonl"))


def start(folder, code):
    return subprocess.Popen([sys.executable, "-c", PREAMBLE + code, folder], stdout=subprocess.PIPE, text=True)


def test_missing_files_are_empty_and_reading_makes_nothing(tmp_path, document, records):
    assert (document.read(), list(records.read()), list(records.newest_first())) == ({}, [], [])
    assert not list(tmp_path.iterdir())


def test_reading_does_not_import_filelock(tmp_path, document, records):
    records.append({"n": 1})
    reader = start(tmp_path, "document.read(); list(records.read()); print('filelock' in sys.modules)")
    assert reader.communicate()[0] == "False\n"


def test_files_are_versioned_and_private(tmp_path):
    folder = tmp_path / "a" / "b"
    with Document(str(folder / "state.json"), version=3).edit() as data:
        data["name"] = "caf\u00e9 \udcff"
    Records(str(folder / "log.jsonl"), version=3).append({"n": 1})
    assert json.loads((folder / "state.json").read_text()) == {"version": 3, "name": "caf\u00e9 \udcff"}
    assert (folder / "log.jsonl").read_text() == '{"version": 3, "n": 1}\n'
    assert all(stat.S_IMODE(path.stat().st_mode) & 0o077 == 0 for path in tmp_path.rglob("*"))


def test_an_edit_that_raises_changes_nothing(document):
    with document.edit() as data:
        data["n"] = 1
    with pytest.raises(KeyError), document.edit() as data:
        data["n"] = 2
        raise KeyError
    assert document.read() == {"n": 1}


@pytest.mark.parametrize(
    ("content", "cause"),
    [(b"", "damaged"), (b'{"version": 1, "a', "damaged"), (b"[]", "damaged"), (b'{"version": 2}', "newer")],
)
def test_a_bad_document_is_kept_and_reported(tmp_path, document, content, cause):
    (tmp_path / "state.json").write_bytes(content)
    with pytest.raises(StoreError, match=cause), document.edit():
        pass
    assert (tmp_path / "state.json").read_bytes() == content


@pytest.mark.parametrize(("line", "cause"), [("{oops", "damaged"), ('{"version": 2}', "newer")])
def test_a_bad_record_is_kept_and_reported(tmp_path, records, line, cause):
    (tmp_path / "log.jsonl").write_text(f'{{"version": 1, "n": 1}}\n{line}')
    records.append({"n": 2})
    with pytest.raises(StoreError, match=f"log.jsonl:2 .*{cause}"), records.edit():
        pass
    faults = []
    assert list(records.read(faults.append)) == [{"n": 1}, {"n": 2}]
    assert len(faults) == 1
    assert line in (tmp_path / "log.jsonl").read_text()


def test_a_line_torn_anywhere_loses_no_other_record(tmp_path, records):
    line = '{"version": 1, "n": 1}'
    for length in range(len(line) + 1):
        (tmp_path / "log.jsonl").write_text(f"{line}\n{line[:length]}")
        whole = [{"n": 1}] * (2 if length == len(line) else 1)
        assert list(records.read()) == list(records.newest_first()) == whole
        records.append({"n": 2})
        assert list(records.read()) == [*whole, {"n": 2}]


def test_newest_first_crosses_blocks(records):
    written = [{"text": "x" * size} for size in (*range(300), 50_000, 8192, 1)]
    records.append(*written)
    assert list(records.newest_first()) == written[::-1]


def test_records_can_be_rewritten(records):
    records.append({"n": 1}, {"n": 2})
    with records.edit() as kept:
        del kept[0]
    assert list(records.read()) == [{"n": 2}]


def test_replacing_writes_through_a_symlink(tmp_path):
    (tmp_path / "link").symlink_to("target")
    replace_file(str(tmp_path / "link"), b"new")
    assert (tmp_path / "link").is_symlink()
    assert (tmp_path / "target").read_bytes() == b"new"


def test_32_writers_lose_nothing(tmp_path, document, records):
    code = """
import filelock
for writer in range(32):
    if not os.fork():
        for n in range(10):
            records.append({"writer": writer, "n": n})
            with document.edit() as data:
                data["count"] = data.get("count", 0) + 1
        os._exit(0)
print(sum(os.wait()[1] for _ in range(32)))
"""
    assert start(tmp_path, code).communicate()[0] == "0\n"
    assert document.read() == {"count": 320}
    assert sorted((r["writer"], r["n"]) for r in records.read()) == [(w, n) for w in range(32) for n in range(10)]


def test_being_killed_at_any_moment_loses_nothing_that_was_written(tmp_path, document, records):
    code = """
while True:
    with document.edit() as data:
        data.update(count=data.get("count", 0) + 1, padding="x" * 100_000)
    records.append({"count": data["count"], "padding": "x" * 100_000})
    print(data["count"], flush=True)
"""
    moments, acknowledged = random.Random(1), set()
    for _ in range(12):
        with start(tmp_path, code) as writer:
            first = writer.stdout.readline()
            time.sleep(moments.uniform(0, 0.02))
            writer.kill()
            acknowledged.update(int(line) for line in (first, *writer.stdout) if line.endswith("\n"))
        assert document.read()["count"] >= max(acknowledged)
        assert {record["count"] for record in records.read()} >= acknowledged


def test_a_full_disk_loses_nothing(tmp_path, document, records):
    records.append({"n": 1})
    with document.edit() as data:
        data["n"] = 1
    # Past this limit the kernel cuts a write short and fails the next, as on a full disk.
    code = """
import filelock
resource.setrlimit(resource.RLIMIT_FSIZE, (1000, 1000))
try:
    records.append({"n": 2}, {"padding": "x" * 2000})
except StoreError as error:
    print(error)
try:
    with document.edit() as data:
        data["padding"] = "x" * 2000
except StoreError as error:
    print(error)
"""
    assert start(tmp_path, code).communicate()[0].count("Cannot write") == 2
    assert (document.read(), list(records.read())) == ({"n": 1}, [{"n": 1}])
    assert not list(tmp_path.glob("*.tmp"))
