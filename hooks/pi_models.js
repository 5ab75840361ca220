import { mkdtempSync, rmSync } from "node:fs";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import { createInterface } from "node:readline";

const LONGEST_SOCKET_FOLDER = 70;

// Lends Pi's logged-in models to the advisor for as long as `work` takes (pai_guard/models/pi.py). No key leaves Pi.
async function lendingModels(ctx, work) {
  const server = createServer((connection) => serveModels(ctx, connection));
  let folder;
  try {
    folder = mkdtempSync(`${tmpdir().length > LONGEST_SOCKET_FOLDER ? "/tmp" : tmpdir()}/pai-guard-`);
    await new Promise((resolve, reject) => server.on("error", reject).listen(`${folder}/models`, resolve));
  } catch {}
  try {
    return await work(server.listening ? { models_socket: `${folder}/models` } : {});
  } finally {
    server.close();
    if (folder) rmSync(folder, { recursive: true, force: true });
  }
}

function serveModels(ctx, connection) {
  const dropped = new AbortController();
  connection.on("error", () => {}).on("close", () => dropped.abort());
  const lines = createInterface({ input: connection }).on("error", () => {});
  lines.once("line", async (line) => {
    const failure = (error) => ({ stopReason: "error", errorMessage: error.message });
    connection.end(`${JSON.stringify(await askModels(ctx, line, dropped.signal).catch(failure))}\n`);
  });
}

async function askModels({ modelRegistry, model: active }, line, signal) {
  const { provider, model, context, options } = JSON.parse(line);
  if (model) return modelRegistry.streamSimple(modelRegistry.find(provider, model), context, { ...options, signal }).result();
  const models = modelRegistry.getAvailable().map((each) => {
    const { provider, baseUrl = "", id, reasoning, contextWindow, maxTokens, cost } = each;
    return [provider, baseUrl, id, reasoning, contextWindow, maxTokens, cost?.input, cost?.output];
  });
  return { active: active ? `${active.provider}/${active.id}` : "none", models };
}
