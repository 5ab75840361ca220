// `pai-guard install` writes GUARD, INSIDE, this file and one agent's shim into a single file. It imports nothing
// of the package, because OpenCode skips a plugin that fails to load.
import { execFile } from "node:child_process";
import { connect } from "node:net";

const STRICTLY = { timeout: 60_000, killSignal: "SIGKILL" };
const NO_ANSWER = "pai-guard gave no answer. Run `pai-guard doctor`.";
// As in pai_guard/resident/client.py, which describes the messages.
const PROTOCOL = "1";
const TAKING_MS = 2_000;
const ANSWERING_MS = 20_000;
// These may run checks or ask a model, which have limits of their own.
const LONG_EVENTS = ["command", "tool", "prompt", "stop"];
const idleConnections = new Set();
let address = "";

// Installed for both the user and the project, the shim is loaded twice. One of them judges each call.
function isFirstLook(call) {
  const seen = (globalThis[Symbol.for("pai-guard.seen")] ??= new WeakSet());
  return !seen.has(call) && Boolean(seen.add(call));
}

// Resolves to the guard's answer, or to a refusal if there is none.
async function forward(payload, cwd) {
  try {
    const text = JSON.stringify(payload);
    const answer = await askResident(GUARD.at(-1), text, cwd);
    return JSON.parse(answer ?? (await askLauncher(GUARD, text, { cwd, ...STRICTLY })));
  } catch (error) {
    const reason = `pai-guard gave no answer, so nothing ran. Ask the person to run \`pai-guard doctor\`. ${error.message}`;
    return { decision: "deny", reason };
  }
}

// Resolves to the guard's advice on any other event (pai_guard/agents/inside/event.py), or to none.
async function advise(event, cwd, { onlyIfCheap, signal } = {}) {
  try {
    const text = JSON.stringify({ cwd, ...event });
    const answer = await askResident(`${GUARD.at(-1)}/inside`, text, cwd);
    if (answer === undefined && onlyIfCheap) return {};
    const isLong = LONG_EVENTS.includes(event.hook_event_name);
    const options = { cwd, signal, timeout: isLong ? 0 : ANSWERING_MS, maxBuffer: Infinity };
    return JSON.parse(answer ?? (await askLauncher(INSIDE.command, text, options)));
  } catch {
    return {};
  }
}

// A launcher also starts the resident process, and knows where that listens, which an upgrade may change.
async function askLauncher(command, text, options) {
  const answer = await launch(command, text, options);
  address = await launch([...GUARD.slice(0, -1), "--address"], "", { ...options, ...STRICTLY }).catch(() => "");
  return answer;
}

function launch([program, ...words], text, options) {
  return new Promise((resolve, reject) => {
    const guard = execFile(program, words, options, (error, stdout, stderr) =>
      error ? reject(new Error(stderr.trim() || error.message)) : resolve(stdout),
    );
    guard.stdin.on("error", () => {});
    guard.stdin.end(text);
  });
}

// Resolves to nothing unless the resident process answers.
function askResident(agent, text, cwd) {
  if (!address) return;
  const env = Object.entries(process.env).map(([name, value]) => `${name}=${value}`);
  const fields = [PROTOCOL, "hook", cwd, env.join("\0"), agent, text];
  const [connection = newConnection()] = idleConnections;
  idleConnections.delete(connection);
  return new Promise((resolve) => {
    let received = Buffer.alloc(0);
    // This timer, and never the connection, keeps the agent's process alive.
    let timer = setTimeout(() => connection.destroy(), TAKING_MS);
    const finish = (answer) => {
      clearTimeout(timer);
      connection.off("data", read).off("close", fail);
      resolve(answer);
    };
    const fail = () => finish();
    const read = (chunk) => {
      if (!received.length) {
        clearTimeout(timer);
        timer = setTimeout(() => connection.destroy(), ANSWERING_MS);
      }
      received = Buffer.concat([received, chunk]);
      const reply = unpack(received.subarray(1));
      if (!reply) return;
      idleConnections.add(connection);
      finish(reply[0] === "0" ? reply[1] : undefined);
    };
    connection.on("data", read).on("close", fail);
    connection.write(`${fields.map((field) => Buffer.byteLength(field)).join(" ")}\n${fields.join("")}`);
  });
}

function newConnection() {
  const connection = connect(address);
  connection.unref();
  return connection.on("error", () => {}).on("close", () => idleConnections.delete(connection));
}

// The fields of a message, or nothing while part of it is missing.
function unpack(bytes) {
  let end = bytes.indexOf("\n") + 1;
  if (!end) return;
  const lengths = bytes.toString("latin1", 0, end).match(/\d+/g) ?? [];
  const fields = lengths.map((length) => bytes.toString("utf8", end, (end += Number(length))));
  return end <= bytes.length ? fields : undefined;
}
