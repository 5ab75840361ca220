export const PaiGuard = async ({ directory }) => ({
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
});
