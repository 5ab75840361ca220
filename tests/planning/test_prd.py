"""Plans as people type them, and the flaws that show without a model."""

import pytest

from pai_guard.workflow.criteria import Criterion, merged
from pai_guard.workflow.plan_flaws import find_flaws
from pai_guard.workflow.prd import Prd

CLEAN = """\
---
task: Add login: the basics
phase: plan
---

## Criteria

- [ ] ISC-1: Login returns 200
- [x] ISC-2: Logout clears the cookie
- [ ] ISC-A-1: No password is logged
"""
EXPECTED = [
    ("ISC-1", "Login returns 200", False),
    ("ISC-2", "Logout clears the cookie", True),
    ("ISC-A-1", "No password is logged", False),
]
BODY = CLEAN.partition("## Criteria\n")[2]


def read(text):
    return [(each.id, each.text, each.is_done) for each in merged(Prd(text).entries, ())]


@pytest.mark.parametrize(
    "text",
    [
        CLEAN,
        CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        CLEAN.replace("\n", "  \n\n"),
        CLEAN.replace("plan\n---", "plan"),
        *(CLEAN.replace("- [", f"{bullet}[") for bullet in ("* ", "+ ", "1. ", "• ", "-", "", "  - ", "\t-\t", "> - ")),
        CLEAN.replace("[ ]", "[]").replace("[x]", "[X]"),
        CLEAN.replace("[ ]", "☐").replace("[x]", "☑"),
        CLEAN.replace("[ ] ", ""),
        CLEAN.replace(" ", "\N{NO-BREAK SPACE}"),
        CLEAN.replace("ISC-A-1", "ISC-A1").replace("ISC-1", "isc 1"),
        CLEAN.replace("ISC-1:", "**ISC-1:**").replace("ISC-2:", "**ISC-2**:").replace("ISC-A-1:", "`ISC-A-1` -"),
        CLEAN.replace("ISC-1: Login returns 200", "**ISC-1: Login returns 200**"),
        CLEAN.replace("returns 200", "\n      returns 200\n  - a detail\n    that goes on"),
        CLEAN.replace("ISC-1: ", "").replace("ISC-2: ", ""),
        CLEAN.replace("- [ ] ISC-1: ", "- ").replace("ISC-2: ", ""),
        CLEAN.replace("- [ ] ISC-A", "\n### Anti-criteria\n\n- [ ] ISC-A"),
        CLEAN.replace("- [ ] ISC-A", "\n**What must not happen**\n- [ ] ISC-A"),
        CLEAN + "\n## Steps\n\n- [ ] Write it\n\n## Verification\n\n- [x] ISC-1: seen with curl\n- ISC-2: seen too\n",
        CLEAN + "\n```\n- [ ] ISC-9: an example\n```\n<!--\n- [ ] ISC-8: dropped\n-->\n- [ ] ISC-7: ...\n",
        BODY,
        f"Acceptance criteria\n---\n{BODY}\nSteps\n---\n- [ ] Write it",
        f"Success criteria:{BODY}\nSteps:\n- Write it",
        f"# Login\n{BODY}\n## Steps\n- [ ] Write it\n## Notes\n- ISC-1: seen with curl",
    ],
)
def test_every_way_of_typing_gives_the_same_criteria(text):
    assert read(text) == EXPECTED


def test_a_plain_checklist_is_numbered():
    assert read("Login\n\n- [ ] One thing\n- a remark\n- [x] Another") == [
        ("ISC-1", "One thing", False),
        ("ISC-2", "Another", True),
    ]


def test_a_repeated_id_loses_nothing():
    assert read("- [ ] ISC-1: One\n- [ ] ISC-1: Two") == [("ISC-1", "One", False), ("ISC-2", "Two", False)]


def test_the_task_comes_from_the_front_matter_or_the_title():
    assert (Prd(CLEAN).task, Prd(f"# Login\n{BODY}").task, Prd(BODY).task) == ("Add login: the basics", "Login", "")


def kinds(*texts):
    return [flaw.kind for flaw in find_flaws([Criterion(f"ISC-{at}", text) for at, text in enumerate(texts)])]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Users can log in and reset their password", ["compound"]),
        ("The API returns 200 and the order is stored", ["compound"]),
        ("Tests pass; the linter is silent", ["compound"]),
        ("The page loads fast", ["vague"]),
        ("Errors are handled properly", ["vague"]),
        ("It works", ["vague"]),
        ("The code is clean and the API is intuitive", ["compound", "vague"]),
        ("The page loads fast: under 200 ms", []),
        ("The score is between 1 and 10", []),
        ("The form has name and email fields", []),
        ("The archive holds the binary and the log", []),
        ("`make && make test` exits with 0", []),
        ('The banner says "Saved and sent"', []),
        ("The session cookie has the Secure flag", []),
        ("The output is well-formed XML", []),
        ("Tests pass", []),
    ],
)
def test_compound_and_vague(text, expected):
    assert kinds(text) == expected


@pytest.mark.parametrize(
    ("first", "second", "overlaps"),
    [
        ("All tests pass", "The tests pass.", True),
        ("Login shows an error for a wrong password", "The login page displays errors on invalid passwords", True),
        ("GET /users returns 200", "POST /users returns 200", False),
        ("Export to CSV includes the header row", "Export to JSON includes the header row", False),
        ("An admin can delete a user", "A non-admin can delete no user", False),
    ],
)
def test_overlap(first, second, overlaps):
    assert kinds(first, second) == ["overlapping"] * overlaps
