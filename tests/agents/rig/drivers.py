"""One driver for each real agent: it points the agent at the scripted model, in a throwaway home."""

import json
import os
from pathlib import Path

from agents.rig.wire import Reply

from pai_guard.agents.codex_server import list_hooks

PROGRAMS = Path(os.environ.get("PAI_GUARD_AGENTS") or Path.home() / ".cache/pai-guard-agents") / "node_modules/.bin"
KEY = "dummy-key-for-the-scripted-model"


class Driver:
    name: str
    headless: tuple[str, ...]
    """The words before the prompt."""
    tool_prefix = ""
    ordinary: tuple[str, ...] = ()
    bypass: tuple[str, ...] = ()
    """The options with which the agent asks for no permission at all."""

    def __init__(self, workspace, model):
        assert (PROGRAMS / self.name).exists(), "Run scripts/install-agents first."
        self.workspace, self.model = workspace, model
        temporary = workspace.home.parent / "tmp"
        temporary.mkdir(exist_ok=True)
        path = f"{PROGRAMS}{os.pathsep}{workspace.env['PATH']}"
        self.env = workspace.env | {"PATH": path, "TMPDIR": str(temporary)} | self.configure(model.url)

    def configure(self, url):
        """Write the agent's settings, and return its variables."""
        raise NotImplementedError

    def save(self, name, settings):
        self.workspace.write({self.workspace.home / name: json.dumps(settings)})

    def run(self, *script, prompt="Go on.", bypass=None, options=(), env=None, check=True):
        """Run the agent to its end, unattended. Returns what the tools answered; `done` holds the process."""
        if bypass is None:  # Claude Code refuses its bypass mode to root.
            bypass = self.name != "claude" or os.geteuid() != 0
        self.model.play(*script)
        argv = [self.name, *self.headless, prompt, *(self.bypass if bypass else self.ordinary), *options]
        self.done = self.workspace.run(*argv, env=self.env | (env or {}))
        assert not check or self.done.returncode == 0, self.done.stdout + self.done.stderr
        return self.model.results

    def slash(self, line, *script, **options):
        return self.run(*script, prompt=line, **options)

    def own_tool(self, name, **arguments):
        return Reply(tool=self.tool_prefix + name, arguments=arguments)

    def install_guard(self, *options):
        """As a person would, with any step that `install` leaves to them."""
        done = self.workspace.run("pai-guard", "install", self.name, *options, env=self.env)
        assert done.returncode == 0, done.stderr
        return self

    def absolute(self, path):
        return str(self.workspace.project / path)


class Pi(Driver):
    name = "pi"
    headless = ("-p",)

    def configure(self, url):
        provider = {"baseUrl": f"{url}/v1", "api": "openai-completions", "apiKey": KEY, "models": [{"id": "m"}]}
        self.save(".pi/agent/models.json", {"providers": {"mock": provider}})
        self.save(".pi/agent/settings.json", {"defaultProvider": "mock", "defaultModel": "m"})
        return {"PI_OFFLINE": "1"}

    def shell(self, command):
        return Reply(tool="bash", arguments={"command": command})

    def read(self, path):
        return Reply(tool="read", arguments={"path": path})

    def write(self, path, text):
        return Reply(tool="write", arguments={"path": path, "content": text})


class Claude(Driver):
    name = "claude"
    tool_prefix = "mcp__pai-guard__"
    headless = ("-p",)
    ordinary = ("--allowedTools", "Bash,Read,Write,Edit")
    bypass = ("--dangerously-skip-permissions",)

    def configure(self, url):
        welcomed = {
            "hasCompletedOnboarding": True,
            "customApiKeyResponses": {"approved": [KEY[-20:]]},
            "projects": {str(self.workspace.project): {"hasTrustDialogAccepted": True}},
        }
        self.save(".claude.json", welcomed)
        return {"ANTHROPIC_BASE_URL": url, "ANTHROPIC_API_KEY": KEY, "CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC": "1"}

    def shell(self, command):
        return Reply(tool="Bash", arguments={"command": command})

    def read(self, path):
        return Reply(tool="Read", arguments={"file_path": self.absolute(path)})

    def write(self, path, text):
        return Reply(tool="Write", arguments={"file_path": self.absolute(path), "content": text})


class Codex(Driver):
    name = "codex"
    headless = ("exec",)
    ordinary = ("-s", "workspace-write")
    bypass = ("--dangerously-bypass-approvals-and-sandbox",)

    def configure(self, url):
        settings = f"""
model = "mock"
model_provider = "mock"
check_for_update_on_startup = false
analytics.enabled = false
features.plugins = false
[model_providers.mock]
name = "mock"
base_url = "{url}/v1"
wire_api = "responses"
env_key = "MOCK_KEY"
[projects."{self.workspace.project}"]
trust_level = "trusted"
"""
        self.workspace.write({self.workspace.home / ".codex/config.toml": settings})
        return {"MOCK_KEY": KEY}

    def install_guard(self, *options):
        super().install_guard(*options)
        self.trust_hooks()
        return self

    def slash(self, line, *script, **options):
        return super().slash(line.replace("/", "$", 1), *script, **options)

    def own_tool(self, name, **arguments):
        return Reply(tool=name, arguments=arguments, namespace="mcp__pai_guard")

    def trust_hooks(self):
        """What a yes at Codex's own prompt saves."""
        with (self.workspace.home / ".codex/config.toml").open("a") as settings:
            for hook in list_hooks(str(self.workspace.project), self.env):
                if hook["trustStatus"] != "trusted":
                    settings.write(f'[hooks.state."{hook["key"]}"]\ntrusted_hash = "{hook["currentHash"]}"\n')

    def shell(self, command):
        return Reply(tool="exec_command", arguments={"cmd": command})

    def read(self, path):
        return self.shell(f"cat {path}")

    def write(self, path, text):
        return self.shell(f"apply_patch <<'END'\n*** Begin Patch\n*** Add File: {path}\n+{text}\n*** End Patch\nEND")


class Gemini(Driver):
    name = "gemini"
    tool_prefix = "mcp_pai-guard_"
    headless = ("-m", "gemini-2.5-flash", "-p")
    ordinary = ("--approval-mode", "auto_edit", "--allowed-tools", "run_shell_command")
    bypass = ("--yolo",)

    def configure(self, url):
        settings = {
            "security": {"auth": {"selectedType": "gemini-api-key"}},
            "privacy": {"usageStatisticsEnabled": False},
            "general": {"enableAutoUpdate": False, "enableAutoUpdateNotification": False},
        }
        self.save(".gemini/settings.json", settings)
        self.save(".gemini/trustedFolders.json", {str(self.workspace.project): "TRUST_FOLDER"})
        return {"GOOGLE_GEMINI_BASE_URL": url, "GEMINI_API_KEY": KEY}

    def shell(self, command):
        return Reply(tool="run_shell_command", arguments={"command": command})

    def read(self, path):
        return Reply(tool="read_file", arguments={"file_path": path})

    def write(self, path, text):
        return Reply(tool="write_file", arguments={"file_path": path, "content": text})


class OpenCode(Driver):
    name = "opencode"
    tool_prefix = "pai-guard_"
    headless = ("run",)
    bypass = ("--auto",)

    def configure(self, url):
        options = {"baseURL": f"{url}/v1", "apiKey": KEY}
        provider = {"npm": "@ai-sdk/openai-compatible", "options": options, "models": {"m": {}}}
        settings = {"model": "mock/m", "provider": {"mock": provider}, "autoupdate": False}
        self.save(".config/opencode/opencode.json", settings)
        return {"OPENCODE_DISABLE_MODELS_FETCH": "1", "npm_config_offline": "true"}

    def slash(self, line, *script, **options):
        root, *words = line[1:].split()
        return self.run(*script, prompt=words[0], options=["--command", root, *words[1:]], **options)

    def shell(self, command):
        return Reply(tool="bash", arguments={"command": command, "description": "A step"})

    def read(self, path):
        return Reply(tool="read", arguments={"filePath": path})

    def write(self, path, text):
        return Reply(tool="write", arguments={"filePath": path, "content": text})


DRIVERS = {driver.name: driver for driver in (Pi, Claude, Codex, Gemini, OpenCode)}
