// Usage: node shim.mjs SHIM < commands.json. Prints the milliseconds that Pi's shim takes for each command.
import { readFileSync } from "node:fs";

const source = readFileSync(process.argv[2]).toString("base64");
const { default: extension } = await import(`data:text/javascript;base64,${source}`);
const handlers = {};
extension(new Proxy({}, { get: (_, name) => (event, handler) => name === "on" && (handlers[event] ??= handler) }));

const context = { cwd: process.cwd(), hasUI: false, sessionManager: { getSessionId: () => "benchmark" } };
const judge = (command) => handlers.tool_call({ toolName: "bash", input: { command } }, context);
if (!(await judge("git reset --hard"))?.reason.includes("git.reset-hard")) throw new Error("The shim does not judge.");

const times = [];
for (const command of JSON.parse(readFileSync(0))) {
  const start = performance.now();
  await judge(command);
  times.push(performance.now() - start);
}
console.log(JSON.stringify(times));
