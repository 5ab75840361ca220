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
}
