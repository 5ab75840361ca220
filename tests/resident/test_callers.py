"""Callers get the same answers with the resident process as without, and load little to get them."""

import json
import os
import shutil
import sys
from pathlib import Path

import pytest

from pai_guard.actions import Command, Context
from pai_guard.policy.judge import judge

OFF = {"PAI_GUARD_IDLE_SECONDS": "0"}
CLIENT = {"_socket", "pai_guard", "pai_guard.resident", "pai_guard.resident.client", "pai_guard.resident.entry"}
WRAPPER = {"pai_guard.resident.wrapper", "pai_guard.printable", "pai_guard.enforce"}
WRAPPER |= {"pai_guard.enforce.launch", "pai_guard.enforce.terminal", "errno"}
# Asks about each command, and prints the status and first finding. With `here`, no resident process is asked.
ASK = """
import json, os, sys
sys.path.insert(0, sys.argv[1])
from pai_guard.resident import client, entry, services
for command in json.load(sys.stdin):
    request = [b"check", os.getcwdb(), entry.own_environment(), b"--", command.encode()]
    here = sys.argv[2] == "here"
    reply = services.serve(services.Call.unpack(request)) if here else client.ask(client.address(), request)
    print(reply[0], reply[1].partition(b"\\n")[0])
"""


def imports(guard, python, stdin="", env=None):
    def of(*argv):
        lines = guard.run(argv[0], "-X", "importtime", *argv[1:], stdin=stdin, env=env).stderr.splitlines()
        return {line.rpartition("|")[2].strip() for line in lines if line.startswith("import time:")}

    return of(*python) - of(sys.executable, *(flag for flag in python if flag in ("-I", "-S")), "-c", "pass")


def test_the_modules_that_a_caller_may_import(guard):
    guard.start()
    assert imports(guard, [*guard.launcher, "claude"], guard.payload("ls")) == CLIENT
    assert imports(guard, [*guard.script("entry"), "check", "ls"]) == CLIENT
    assert imports(guard, [*guard.script("wrapper"), "-c", "true"]) == CLIENT | WRAPPER


def test_the_cache_spares_a_cold_start_the_slow_imports(guard):
    script = (
        "if a | b; then c; elif d; then e; else f; fi; for x in 1; do { a && b || c; }; done; while a; do (b); done"
    )
    hook = [*guard.launcher, "claude"], guard.payload(script), OFF
    assert {"yaml", "bashlex"} <= imports(guard, *hook)
    assert not {"yaml", "bashlex", "click"} & imports(guard, *hook)


@pytest.mark.parametrize("damage", ["", "{", "[]", '{"version": 1}', '{"version": 99}'])
def test_a_damaged_cache_is_made_anew(guard, damage):
    command = "ls && git reset --hard"
    expected = guard.cli("check", command, env=OFF).stdout
    files = list(guard.state.glob("cache/*/*.json"))
    for file in files:
        file.write_text(damage)
    assert guard.cli("check", command, env=OFF).stdout == expected
    assert files and all("value" in json.loads(file.read_text()) for file in files)


def test_every_case_gets_the_same_verdict_in_both_places(guard):
    """The resident process also has its tables from the cache, and the other process has none."""
    files = sorted(Path(__file__).parents[1].glob("cases/*.jsonl"))
    cases = [json.loads(line)["command"] for file in files for line in file.read_text().split("\n") if line]
    cases += ["cat /proc/self/environ", "cat /dev/stdin"]
    home, project = str(guard.workspace.home), str(guard.workspace.project)
    commands = [case.replace("{project}", project).replace("{home}", home) for case in cases if case != "-"]
    guard.cli("check", "ls | python3 -c 'print(1)'", env=OFF)
    guard.start()
    here, there = (
        guard.run(sys.executable, "-I", "-c", ASK, str(guard.copy), where, stdin=json.dumps(commands)).stdout.split(
            "\n"
        )
        for where in ("here", "there")
    )
    assert len(here) == len(commands) + 1 == guard.status()["calls"] + 1
    assert [command for command, *replies in zip(commands, here, there, strict=False) if len(set(replies)) > 1] == []


@pytest.mark.parametrize(
    "arguments",
    [
        ["--explain", "cat .env | wc"],
        ["--json", "--read", ".env"],
        ["--cwd", "src", "rm -rf ../src"],
        ["--cwd", "~", "cat .ssh/id_ed25519"],
        ["--cwd", "missing", "ls"],
        ["cat caf\udce9/.env"],
        ["ls", "--read", "a"],
        ["--help"],
        ["--batch"],
        [""],
        [],
    ],
    ids=ascii,
)
def test_check_prints_the_same(guard, arguments):
    guard.start()
    there, here = (guard.cli("check", *arguments, stdin="cat .env", env=env) for env in ({}, OFF))
    assert (there.returncode, there.stdout, there.stderr) == (here.returncode, here.stdout, here.stderr)


def test_each_call_brings_its_own_folder_and_environment(guard):
    guard.start(env={"TARGET": "dist"})
    home, command = guard.workspace.home, 'rm -rf "$TARGET"'
    for cwd, target in ((guard.workspace.project, "src"), (guard.workspace.project, "dist"), (home, "Documents")):
        expected = judge(Command(command), Context(str(cwd), guard.env | {"TARGET": target}))
        assert expected.reason in guard.hook(command, cwd=cwd, env={"TARGET": target})
        assert bool(guard.hook(command, cwd=cwd, env={"TARGET": target})) == (target != "dist")


def test_the_wrapper_runs_the_command_itself(guard):
    """If it were not refused, the last could only remove `src` of this throwaway project."""
    guard.start()
    done = guard.bash("-c", 'cat; echo "$PPID $ODD $1"; exit 7', "zero", "a b", stdin="in\n", env={"ODD": "x=\ny"})
    assert (done.returncode, done.stdout) == (7, f"in\n{os.getpid()} x=\ny a b\n")
    assert guard.bash(stdin="echo piped").stdout == "piped\n"
    for refused in (guard.bash("-c", "touch ran; rm -rf src"), guard.bash(stdin="touch ran; rm -rf src")):
        assert refused.returncode == 126 and not (guard.workspace.project / "ran").exists()
    assert guard.status()["calls"] >= 4


def test_a_large_payload_arrives_whole(guard):
    guard.start()
    assert "git.reset-hard" in guard.hook(f"echo {'é' * 300_000}; git reset --hard")
    assert guard.status()["calls"] == 1


SHIM_USER = """
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
const [shim, ...cli] = process.argv.slice(2);
const { PaiGuard } = await import(`data:text/javascript;base64,${readFileSync(shim).toString("base64")}`);
const before = (await PaiGuard({ directory: process.cwd() }))["tool.execute.before"];
const judge = (command) => before({ tool: "bash" }, { args: { command } }).then(() => "", (error) => error.message);
const status = () => JSON.parse(execFileSync(cli[0], [...cli.slice(1), "server", "status", "--json"]));
const commands = ["ls", "git reset --hard", `echo ${"é".repeat(200_000)}; cat é/.env`];
const report = { first: await judge("git reset --hard"), started: status() };
process.env.PAI_GUARD_IDLE_SECONDS = "0"; // A launcher would now judge by itself.
report.together = await Promise.all(commands.map(judge));
process.env.PAI_GUARD_IDLE_SECONDS = "120";
report.served = status();
process.env.TARGET = ".env";
report.variable = await judge("cat $TARGET");
for (const signal of ["SIGKILL", "SIGSTOP"]) {
  process.kill(status().pid, signal);
  report[signal] = await judge("git reset --hard");
  await judge("ls");
}
console.log(JSON.stringify(report));
"""


@pytest.mark.skipif(not shutil.which("node"), reason="needs Node")
def test_the_shim_keeps_a_connection_and_does_without_one(guard):
    assert guard.cli("install", "opencode").returncode == 0
    guard.workspace.write({"user.mjs": SHIM_USER})
    done = guard.run("node", "user.mjs", next(guard.workspace.home.rglob("pai-guard.js")), *guard.script("entry"))
    assert done.returncode == 0, done.stderr
    report = json.loads(done.stdout)
    assert all("git.reset-hard" in report[name] for name in ("first", "SIGKILL", "SIGSTOP"))
    harmless, reset, secret = report["together"]
    assert harmless == "" and "git.reset-hard" in reset and "é/.env" in secret and ".env" in report["variable"]
    assert report["served"]["calls"] == report["started"]["calls"] + 3
