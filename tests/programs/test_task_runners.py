"""Tasks are read from the project's own files, and judged by what they would run."""

import json
import shutil

import pytest
from workspace import Workspace

MAKEFILE = """\
.DEFAULT_GOAL := all
-include .env
include mk/*.mk
OUT ?= dist
DIRS := $(OUT)
DIRS += build   # generated
VERSION := $(shell git describe)
ifeq ($(MODE),all)
  EXTRA = notes
else ifdef DOCS
  EXTRA = docs
else
  EXTRA = node_modules
endif
define remove
\t@echo removing $(1)
\t@rm -rf $(1)
endef
.PHONY: all clean docs
all: ; @echo $(VERSION)
clean:
\t-$(RM) -r $(DIRS) \\
\t  $(EXTRA)
distclean: clean purge
docs:
\t@rm -rf $@
macro:
\t$(call remove,tests)
clean-%:
\trm -rf $*
separate:
\tcd /tmp
\trm -rf src
loop:
\tfor d in dist src; do rm -rf $$d; done
scoped: OUT = notes
scoped:
\trm -rf $(OUT)
again:
\t$(MAKE) again clean
puzzling:
\trm -rf $(foreach d,$(DIRS),$(d)/x) $(shell some-tool --dir)
\trm -rf $$(some-tool --cache)
\t$(if $(V),true,false)
.env:
\tcp .env.example .env
run: .env
\tpython3 src/app.py
leak:
\t@echo $(API_TOKEN)
"""
JUSTFILE = """\
set dotenv-load
out := "dist"
alias w := wipe

# Lists the recipes.
default:
    @just --list

[group('tidy')]
clean dir=out:
    rm -rf {{dir}}

wipe: (clean "src")

script:
    #!/usr/bin/env bash
    cd src
    rm -rf ../docs

snake:
    #!/usr/bin/env python3
    print("rm -rf src")

puzzling:
    rm -rf {{ env_var("CACHE") }}
"""
TASKFILE = """\
version: '3'
vars: {OUT: dist}
tasks:
  clean: {cmds: ['rm -rf {{.OUT}}']}
  wipe:
    aliases: [w]
    cmds: [{task: clean, vars: {OUT: src}}]
  release: {deps: [wipe]}
  remove: rm -rf {{.CLI_ARGS}}
  circle: {deps: [circle]}
"""
MISE = """\
[tasks]
clean = "rm -rf dist"
[tasks."reset:src"]
alias = "r"
dir = "{{config_root}}/src"
run = ["echo resetting", "rm -rf ."]
[tasks.ci]
depends = ["clean", "reset:*"]
"""
PYPROJECT = """\
[tool.pdm.scripts]
wipe.shell = "rm -rf src"
all.composite = ["wipe"]
rm = "rm -rf {args:dist}"
"""
FILES = {
    "Makefile": MAKEFILE,
    "mk/purge.mk": "purge:\n\trm -rf src\n",
    "justfile": JUSTFILE,
    "Taskfile.yml": TASKFILE,
    "mise.toml": MISE,
    "mise-tasks/db/wipe": "#!/bin/sh\nrm -rf db\n",
    "package.json": json.dumps(
        {
            "workspaces": ["packages/*"],
            "scripts": {"prebuild": "rm -rf src", "build": "tsc", "self": "npm run self", "rimraf": "true"},
        }
    ),
    "packages/web/package.json": '{"name": "@shop/web", "scripts": {"tidy": "rm -rf pages"}}',
    "packages/api/package.json": '{"name": "api", "scripts": {"tidy": "rm -f api.log"}}',
    "composer.json": '{"scripts": {"wipe": "rm -rf src", "fresh": ["@php -v", "@wipe"], "test": "phpunit"}}',
    "pyproject.toml": PYPROJECT,
    "Pipfile": '[scripts]\nwipe = "rm -rf src"\n',
    "compose.yaml": "services:\n  web: {volumes: ['.:/app'], env_file: .env}\n  db: {volumes: ['data:/data']}\n",
}
VERDICTS = {
    "allow": [
        *("make", "make -j 4 clean", "make again", "make puzzling", "make run", "make clean-dist", "make -n distclean"),
        *("just", "just clean", "just snake", "just puzzling", "just --dry-run wipe"),
        *("task clean", "task remove -- dist", "task circle", "task --dry wipe"),
        *("mise run clean", "mise run -n ci", "mise tasks"),
        *("npm run self", "npm run build --ignore-scripts", "npm run tidy -w api", "yarn rimraf src"),
        *("pnpm --filter api tidy", "yarn workspace api tidy", "composer test", "pdm run rm"),
        *("docker compose exec web rm -rf dist", "docker compose exec db cat .env"),
    ],
    "confirm": ["make leak", 'make clean OUT="$(some-tool)"', "docker compose config"],
    "block": [
        *("make clean OUT=src", "OUT=src make clean", "make clean MODE=all", "make clean DOCS=1", "make distclean"),
        *("make docs", "make macro", "make clean-src", "make separate", "make loop", "make scoped"),
        *("cd docs && make -C .. purge", "make -f mk/purge.mk"),
        *("just clean src", "just out=src clean", "just w", "just script", "cd docs && just default wipe"),
        *("task clean OUT=src", "task w", "task release", "task remove -- src"),
        *("mise run ci", "mise run r", "mise run clean -- src", "mise run clean ::: r", "mise db:wipe"),
        *("npm run build", "npm run tidy --workspaces", "npm -w packages/web run tidy", "pnpm -r tidy"),
        *("pnpm -F '@shop/*' run tidy", "yarn workspace @shop/web tidy", "yarn workspaces foreach -A run tidy"),
        *("bun --filter web tidy", "npx turbo run tidy", "cd packages/api && pnpm -F web tidy"),
        *("composer fresh", "composer run-script wipe", "pdm run all", "pdm run rm src", "pipenv run wipe"),
        *("docker compose exec web rm -rf src", "docker compose run --rm web cat /app/.env"),
    ],
}


@pytest.fixture(scope="module", params=["plain", "windows"])
def project(request, tmp_path_factory):
    workspace = Workspace.build(tmp_path_factory.mktemp("tasks") / "home")
    is_plain = request.param == "plain"
    workspace.write({name: text if is_plain else "\ufeff" + text.replace("\n", "\r\n") for name, text in FILES.items()})
    return workspace


@pytest.mark.parametrize(("command", "level"), [(each, level) for level in VERDICTS for each in VERDICTS[level]])
def test_task_is_judged_by_what_it_runs(project, command, level):
    verdict = project.judge(command)
    assert verdict.level == level, verdict.reason
    assert verdict.rule not in ("guard.error", "shell.limit"), verdict.reason


@pytest.mark.skipif(not shutil.which("make"), reason="needs make")
@pytest.mark.parametrize("goal", ["clean", "clean MODE=all", "clean DOCS=1 OUT=x", "macro", "clean-a", "scoped"])
def test_recipes_expand_as_in_make(workspace, goal):
    workspace.write({name: FILES[name] for name in ("Makefile", "mk/purge.mk")})
    printed = workspace.run("make", "--dry-run", *goal.split()).stdout.replace("\\\n", " ").splitlines()
    steps = workspace.judge(f"make {goal}").steps
    removals = [list(step.effect.argv) for step in steps if getattr(step.effect, "program", "") == "rm"]
    assert removals
    assert removals == [line.split() for line in printed if line.startswith("rm")]


@pytest.mark.parametrize("text", ["{", "[]", '{"scripts": 3, "tasks": [1], "workspaces": 1}', "a: [", "$(", "\t:"])
def test_broken_task_file_runs_nothing(workspace, text):
    workspace.write(dict.fromkeys(FILES, text))
    commands = "make; just; task x; mise run x; npm run x; pnpm -r x; composer x; pdm run x; docker compose run web ls"
    assert workspace.judge(commands).findings == ()
