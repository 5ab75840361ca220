export const PaiGuard = async ({ client, directory }) => ({
  "tool.execute.before": async (input, output) => {
    if (!isFirstLook(output)) return;
    const payload = {
      hook_event_name: "tool.execute.before",
      session_id: input.sessionID,
      cwd: directory,
      tool_name: input.tool,
      tool_input: output.args,
    };
    const { decision, reason } = await forward(payload, directory);
    if (decision) throw new Error(reason);
  },
  ...accompany(client, directory),
});

// Installed for both the user and the project, the plugin is loaded twice. The copy that sees the settings first acts.
function accompany(client, directory) {
  const ownCommands = new Set();
  const started = new Set();
  const counted = new Set();
  let isInCharge = false;

  async function tell(kind, session_id, fields = {}) {
    const advice = await advise({ hook_event_name: kind, session_id, ...fields }, directory);
    const body = { title: "pai-guard", message: advice.notices?.join("\n"), variant: "warning" };
    if (body.message) client.tui.showToast({ body }).catch(() => {});
    return { ...advice, context: advice.context ?? [] };
  }

  const handlers = {
    // A plugin cannot end a command without a turn, so the model is handed the output.
    async "command.execute.before"({ command, sessionID, arguments: text }, { parts }) {
      if (!ownCommands.has(command)) return;
      const { output = NO_ANSWER, prompt } = await tell("command", sessionID, { prompt: `/${command} ${text}` });
      const report = `The person ran /${command}. Show them its output as it is, and do nothing else:`;
      parts.splice(0, parts.length, { type: "text", text: prompt || `${report}\n\n${output}` });
    },
    async "chat.message"({ sessionID }, { message, parts }) {
      const isNew = !started.has(sessionID) && started.add(sessionID);
      const banner = isNew ? (await tell("start", sessionID)).context : [];
      const prompt = parts.map((part) => part.text ?? "").join("\n");
      const text = [...banner, ...(await tell("prompt", sessionID, { prompt })).context].join("\n\n");
      const id = `${parts.at(-1).id}pai`;
      if (text) parts.push({ id, sessionID, messageID: message.id, type: "text", text, synthetic: true });
    },
    async "tool.execute.after"({ tool, sessionID, args }, result) {
      const fields = { tool_response: result.output, is_error: Boolean(result.metadata?.exit) };
      const { context } = await tell("after_tool", sessionID, { tool_name: tool, tool_input: args, ...fields });
      if (!context.length) return;
      if (Array.isArray(result.content)) result.content.push({ type: "text", text: context.join("\n\n") });
      else result.output = [result.output, ...context].join("\n\n");
    },
    async event({ event: { type, properties } }) {
      if (type === "session.idle") await tell("stop", properties.sessionID);
      const { id, sessionID, tokens, cost, time } = (type === "message.updated" && properties.info) || {};
      if (!tokens || !time.completed || counted.has(id)) return;
      counted.add(id);
      const spent = tokens.input + tokens.output + tokens.reasoning + tokens.cache.write;
      await tell("usage", sessionID, { tokens: spent, cost });
    },
  };

  async function config(settings) {
    isInCharge ||= isFirstLook(settings);
    if (!isInCharge) return;
    for (const [root, description] of Object.entries(INSIDE.slash)) {
      if (settings.command?.[root]) continue;
      (settings.command ??= {})[root] = { description, template: `/${root} $ARGUMENTS` };
      ownCommands.add(root);
    }
    if (INSIDE.mcp) (settings.mcp ??= {})["pai-guard"] ??= { type: "local", command: INSIDE.mcp };
  }

  // In OpenCode a hook that throws ends the turn.
  const safely = ([name, handler]) => [
    name,
    async (...given) => {
      if (isInCharge) await handler(...given).catch(() => {});
    },
  ];
  return { config, ...Object.fromEntries(Object.entries(handlers).map(safely)) };
}
