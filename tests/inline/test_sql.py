import sqlite3

import pytest

from pai_guard.effects.inline.sql_losses import losses
from pai_guard.effects.inline.sql_text import split
from pai_guard.verdict import Level


@pytest.mark.parametrize(
    "script",
    [
        "DELETE FROM t",
        "delete from t where 2 > 1",
        "DELETE FROM t WHERE a = a",
        "DELETE FROM t WHERE a = 1",
        "DELETE FROM t WHERE (1 = 1) AND a = 1",
        "DELETE FROM t WHERE a = 1 OR 'x' = 'x'",
        "DELETE FROM t /* WHERE a = 1 */",
        "SELECT '\\'; DELETE FROM t; --'",
        "SELECT 'it''s; DELETE FROM t'",
        "SELECT 1 AS [; DELETE FROM t]",
        "WITH one AS (SELECT 1 WHERE 1) DELETE FROM t",
        "CREATE TRIGGER g AFTER INSERT ON t BEGIN SELECT CASE WHEN 1 THEN 2 END; DELETE FROM t; END",
        "CREATE TRIGGER g AFTER INSERT ON t BEGIN SELECT 1; END; DELETE FROM t",
    ],
)
def test_a_loss_is_found_just_when_sqlite_empties_the_table(script):
    database = sqlite3.connect(":memory:")
    database.executescript("CREATE TABLE t(a); INSERT INTO t VALUES (1), (2);" + script)
    emptied = not database.execute("SELECT * FROM t").fetchall()
    found = [rule for statement in split(script, "sqlite") for rule in losses(statement.words)]
    assert found == ["database.delete-all"] * emptied


@pytest.mark.parametrize("saved", ["\ufeffTRUNCATE t;\r\n", "-- tidy\rTRUNCATE t", "\n\n\ttruncate\n\tt"])
def test_a_file_is_read_as_people_save_it(workspace, saved):
    workspace.write({"db/tidy.sql": saved})
    assert workspace.judge("psql -f db/tidy.sql").level is Level.BLOCK


def test_a_file_that_includes_itself_is_read_once(workspace):
    workspace.write({"db/loop.sql": "\\i db/loop.sql\nSELECT 1;\n"})
    assert workspace.judge("psql -f db/loop.sql").level is Level.ALLOW
