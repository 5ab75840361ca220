import { writeSync } from "node:fs";

const WIDGET_MS = 1_000;

export default function (pi) {
  pi.on("tool_call", async (event, ctx) => {
    if (!isFirstLook(event)) return;
    const payload = {
      hook_event_name: "tool_call",
      session_id: ctx.sessionManager.getSessionId(),
      cwd: ctx.cwd,
      can_ask: ctx.hasUI,
      tool_name: event.toolName,
      tool_input: event.input,
    };
    const { decision, reason, declined } = await forward(payload, ctx.cwd);
    if (!decision) return;
    if (decision !== "ask") return { block: true, reason };
    if (!(await ctx.ui.confirm("Let this run?", reason))) return { block: true, reason: declined };
  });
  // One of two loaded copies does the rest. By now the names that other extensions have taken are known too.
  pi.on("session_start", async (event, ctx) => {
    if (isFirstLook(event)) await accompany(pi, event, ctx);
  });
}

async function accompany(pi, start, first) {
  let answer = {};
  let totalCost = 0;
  let widget = "";
  let isOver = false;
  let onSettled = () => {};
  const note = (content) => ({ customType: "pai-guard", content, display: false });
  const textOf = (content) => content.flatMap((block) => (block.type === "text" ? [block.text] : [])).join("\n");

  function show(ctx, text, level = "info") {
    if (ctx.hasUI) ctx.ui.notify(text, level);
    else writeSync(ctx.mode === "print" && level === "info" ? 1 : 2, `${text}\n`);
  }

  async function tell(kind, ctx, fields = {}, options = {}) {
    const session_id = ctx.sessionManager.getSessionId();
    const event = { hook_event_name: kind, session_id, total_cost: totalCost, ...fields };
    const send = (lent = {}) => advise({ ...event, ...lent }, ctx.cwd, options);
    const advice = await (LONG_EVENTS.includes(kind) ? lendingModels(ctx, send) : send());
    if (advice.notices?.length) show(ctx, advice.notices.join("\n"), ctx.hasUI ? "info" : "warning");
    return { ...advice, context: advice.context?.join("\n\n") };
  }

  async function drawWidget(onlyIfCheap = false) {
    try {
      if (isOver || !first.hasUI) return;
      const { output = widget } = await tell("widget", first, {}, { onlyIfCheap });
      if (output !== widget) first.ui.setWidget("pai-guard", output ? output.split("\n") : undefined);
      widget = output;
    } catch {} // The session was replaced meanwhile.
  }

  async function keepDrawing() {
    await drawWidget(true);
    if (!isOver && first.hasUI) setTimeout(keepDrawing, WIDGET_MS).unref();
  }

  async function runCommand(root, text, ctx) {
    const { output = NO_ANSWER, has_failed, prompt } = await tell("command", ctx, { prompt: `/${root} ${text}` });
    if (output) show(ctx, output, has_failed ? "warning" : "info");
    drawWidget();
    if (!prompt) return;
    const settled = new Promise((resolve) => (onSettled = resolve));
    pi.sendUserMessage(prompt, { deliverAs: "followUp" });
    if (ctx.hasUI) return;
    // Without a screen, Pi ends as soon as the command does. A turn that cannot start, as with no key, never settles.
    process.once("beforeExit", onSettled);
    await settled;
  }

  async function runTool(tool_name, tool_input, signal, ctx) {
    const { output = NO_ANSWER, has_failed = true } = await tell("tool", ctx, { tool_name, tool_input }, { signal });
    if (has_failed) throw new Error(output);
    return { content: [{ type: "text", text: output }], details: {} };
  }

  const handlers = {
    async before_agent_start(event, ctx) {
      const { context } = await tell("prompt", ctx, { prompt: event.prompt });
      if (context) return { message: note(context) };
    },
    async message_end({ message }, ctx) {
      if (message.role !== "assistant") return;
      answer = message;
      const { input, output, cacheWrite, cost } = message.usage;
      totalCost += cost.total;
      await tell("usage", ctx, { tokens: input + output + cacheWrite, cost: cost.total });
    },
    async tool_result(event, ctx) {
      const call = { tool_name: event.toolName, tool_input: event.input };
      const result = { tool_response: textOf(event.content), is_error: event.isError };
      const { context, halts } = await tell("after_tool", ctx, { ...call, ...result });
      if (halts) ctx.abort();
      else if (context) pi.sendMessage(note(context), { deliverAs: "steer" });
    },
    async agent_before_settle(event, ctx) {
      if (event.outcome !== "completed") return;
      const fields = { last_assistant_message: textOf(answer.content ?? []) };
      const { prompt } = await tell("stop", ctx, fields, { signal: ctx.signal });
      if (prompt) return { continue: true, entries: [...event.entries, { type: "custom_message", ...note(prompt) }] };
    },
    async agent_settled(event, ctx) {
      const error = answer.stopReason === "error" && !event.aborted ? (answer.errorMessage ?? "error") : "";
      if (event.aborted || error) await tell("break", ctx, { error });
      drawWidget();
      onSettled();
    },
    async session_shutdown(event, ctx) {
      isOver = true;
      if (event.reason !== "reload") await tell("end", ctx);
    },
  };
  for (const [name, handler] of Object.entries(handlers)) pi.on(name, handler);

  const taken = new Set([...pi.getCommands(), ...pi.getAllTools()].map(({ name }) => name));
  const free = (table) => Object.entries(table).filter(([name]) => !taken.has(name));
  for (const [root, description] of free(INSIDE.slash)) {
    pi.registerCommand(root, { description, handler: (text, ctx) => runCommand(root, text, ctx) });
  }
  for (const [name, tool] of free(INSIDE.tools)) {
    const execute = (id, given, signal, onUpdate, ctx) => runTool(name, given, signal, ctx);
    pi.registerTool({ name, label: name, ...tool, execute });
  }

  const { context } = start.reason === "reload" ? {} : await tell("start", first);
  if (context) pi.sendMessage(note(context), { deliverAs: "nextTurn" });
  drawWidget().then(keepDrawing);
}
