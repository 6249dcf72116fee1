import shutil
import sqlite3
from datetime import UTC, datetime

import pytest

from pbem.resources import resource
from pbem.store import Store, database
from pbem.store.database import StoreError

NOW = datetime(2027, 1, 5, 12, tzinfo=UTC)


@pytest.fixture
def migrations(tmp_path, monkeypatch):
    folder = shutil.copytree(resource("migrations"), tmp_path / "migrations")
    monkeypatch.setattr(database, "resource", lambda name: folder)
    return folder


def test_the_database_is_opened_durably(tmp_path):
    store = Store.open(tmp_path / "db")
    pragmas = ("journal_mode", "synchronous", "foreign_keys")
    assert [store.db.execute(f"PRAGMA {name}").fetchone()[0] for name in pragmas] == ["wal", 2, 1]
    store.close()


def test_a_transaction_leaves_nothing_after_any_exception():
    store = Store.open(":memory:")
    with pytest.raises(KeyboardInterrupt), store.transaction():
        store.inbox.add(b"mail", NOW, origin="here")
        raise KeyboardInterrupt
    assert store.inbox.next() is None
    assert not store.inbox.has("here")


def test_a_nested_transaction_undoes_only_its_own_part():
    store = Store.open(":memory:")
    with store.transaction(), store.transaction():
        store.set_note("before", "kept")
        with pytest.raises(KeyError), store.transaction():
            with store.transaction():
                store.set_note("inner", "undone")
            raise KeyError
        store.set_note("after", "kept")
    assert [store.note(name) or None for name in ("before", "inner", "after")] == ["kept", None, "kept"]


def test_commits_are_flushed_again_after_a_try_is_counted(tmp_path):
    store, other = Store.open(tmp_path / "db"), Store.open(tmp_path / "db")
    store.inbox.note_try(store.inbox.add(b"mail", NOW))
    assert other.inbox.next().tries == 1
    with pytest.raises(sqlite3.OperationalError), database.unflushed(store.db):
        store.db.execute("UPDATE nowhere SET tries = 1")
    assert store.db.execute("PRAGMA synchronous").fetchone()[0] == 2
    store.close()
    other.close()


def test_the_hook_runs_only_before_an_existing_database_changes(tmp_path, migrations):
    seen = []

    def hook(db):
        seen.append("later" in db.table_names())

    Store.open(tmp_path / "db", hook).close()
    (migrations / "9999_later.sql").write_text("CREATE TABLE later (x);")
    Store.open(tmp_path / "db", hook).close()
    Store.open(tmp_path / "db", hook).close()
    assert seen == [False]


def test_a_database_from_a_newer_version_is_refused_untouched(tmp_path, migrations):
    (migrations / "9999_later.sql").write_text("CREATE TABLE later (x);")
    Store.open(tmp_path / "db").close()
    (migrations / "9999_later.sql").unlink()
    before = (tmp_path / "db").read_bytes()
    with pytest.raises(StoreError, match=r"newer pbem.*9999_later"):
        Store.open(tmp_path / "db")
    assert (tmp_path / "db").read_bytes() == before


def test_a_file_that_is_no_database_is_named(tmp_path):
    (tmp_path / "db").write_bytes(b"not a database at all" * 100)
    with pytest.raises(StoreError, match="damaged"):
        Store.open(tmp_path / "db")
