// `pai-guard install` writes GUARD, this file and one agent's shim into a single file. It imports nothing of the
// package, because OpenCode skips a plugin that fails to load.
import { execFile } from "node:child_process";

const TIMEOUT_MS = 60_000;

// Installed for both the user and the project, the shim is loaded twice. One of them judges each call.
function isFirstLook(call) {
  const seen = (globalThis[Symbol.for("pai-guard.seen")] ??= new WeakSet());
  return !seen.has(call) && Boolean(seen.add(call));
}

// Resolves to the guard's answer, or to a refusal if there is none.
function forward(payload, cwd) {
  return new Promise((resolve, reject) => {
    const options = { cwd, timeout: TIMEOUT_MS, killSignal: "SIGKILL" };
    const guard = execFile(GUARD[0], GUARD.slice(1), options, (error, stdout, stderr) =>
      error ? reject(new Error(stderr.trim() || error.message)) : resolve(stdout),
    );
    guard.stdin.on("error", () => {});
    guard.stdin.end(JSON.stringify(payload));
  })
    .then(JSON.parse)
    .catch((error) => ({
      decision: "deny",
      reason: `pai-guard gave no answer, so nothing ran. Ask the person to run \`pai-guard doctor\`. ${error.message}`,
    }));
}
