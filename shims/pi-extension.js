// Every call is synchronous, because Pi loses a follow-up that is queued after an await.

function hook(event, ctx, fields) {
  const reply = ask(event, {
    session_id: ctx.sessionManager.getSessionId(),
    transcript_path: ctx.sessionManager.getSessionFile(),
    cwd: ctx.cwd,
    ...fields,
  });
  if (reply.notice && ctx.hasUI) ctx.ui.notify(reply.notice, "info");
  else if (reply.notice) console.error(reply.notice); // stdout is the answer's, in print mode
  return reply;
}

function textOf({ content }) {
  if (typeof content === "string") return content;
  return content.flatMap((block) => block.text ?? []).join("\n");
}

const now = () => new Date().toISOString();
const keyOf = ({ role, timestamp, toolCallId }) => `${role} ${timestamp} ${toolCallId}`;

function request(method, params, cwd) {
  return lastReply(SERVER, [{ jsonrpc: "2.0", id: 1, method, params }], cwd, 60_000).result;
}

export default function (pi) {
  const instructions = request("initialize", {})?.instructions;
  let queued = []; // context that waits for the next request to the model
  let sent = []; // messages on their way: the text, and the part of it that the person typed
  const typedIn = new Map(); // that part, for each message that has arrived
  let turn;
  let blocked = false;
  const asides = new Map(); // context given in mid-turn, by the message that it follows
  const advice = new Map(); // context that waits for its tool's result
  const nested = new Map(); // Pi keeps neither the times nor the output of a script's calls

  const on = (name, handler) =>
    pi.on(name, (event, ctx) => {
      try {
        return handler(event, ctx);
      } catch {
        return undefined;
      }
    });
  const start = (source, ctx) => hook("session-start", ctx, { source }).context;
  const hear = (prompt, ctx) => queued.push(hook("prompt", ctx, { prompt, turn_id: turn }).context);
  const takeQueued = () => queued.splice(0).filter(Boolean).join("\n");

  on("session_start", (event, ctx) => {
    queued = [start(event.reason, ctx)];
  });
  on("session_tree", (_event, ctx) => {
    queued = [start("clear", ctx)]; // what was shown may be on the branch that was left
  });
  on("session_before_compact", (_event, ctx) => {
    hook("pre-compact", ctx, {});
  });
  on("session_compact", (_event, ctx) => {
    const content = start("compact", ctx);
    if (content) pi.sendMessage({ customType: "epitype", content, display: false });
  });

  // Only here is the text as it was typed, before a skill or a template is expanded.
  on("input", ({ text, source }, ctx) => {
    const typed = source === "extension" ? "" : text;
    sent.push({ text, typed });
    if (!ctx.isIdle()) hear(typed, ctx);
  });
  on("before_agent_start", (event, ctx) => {
    const typed = sent.at(-1)?.typed ?? event.prompt;
    sent = [{ text: event.prompt, typed }];
    turn = randomUUID();
    blocked = false;
    hear(typed, ctx);
    const content = takeQueued();
    return {
      ...(instructions && { systemPrompt: `${event.systemPrompt}\n\n${instructions}` }),
      ...(content && { message: { customType: "epitype", content, display: false } }),
    };
  });

  // Pi may ask for the context before it tells of a message's end, so both come here.
  const meet = (message, ctx) => {
    if (message.role !== "user" || typedIn.has(keyOf(message))) return;
    const text = textOf(message);
    const input =
      sent.find((each) => each.text === text) ?? sent.find((each) => each.text.startsWith("/"));
    sent = sent.filter((each) => each !== input);
    const typed = input?.typed ?? message.epitypeTyped ?? text;
    typedIn.set(keyOf(message), typed);
    if (!input) hear(typed, ctx); // over RPC, a steering message is no input
  };
  on("message_end", ({ message }, ctx) => {
    meet(message, ctx);
    if (message.nestedCalls) {
      const ids = message.nestedCalls.calls.map(({ id }) => id);
      const epitypeCalls = Object.fromEntries(ids.map((id) => [id, nested.get(id)]));
      for (const id of ids) nested.delete(id);
      return { message: { ...message, epitypeCalls } };
    }
    const typed = typedIn.get(keyOf(message));
    if (typed === undefined || typed === textOf(message)) return undefined;
    // The session file keeps this field, so the owner's words can be told there too.
    return { message: { ...message, epitypeTyped: typed } };
  });
  on("context", ({ messages }, ctx) => {
    meet(messages.at(-1), ctx);
    const content = takeQueued();
    if (content) asides.set(keyOf(messages.at(-1)), content);
    const withAside = (message) => {
      const aside = { role: "custom", customType: "epitype", content: asides.get(keyOf(message)) };
      return aside.content ? [message, { ...aside, timestamp: message.timestamp }] : [message];
    };
    return asides.size ? { messages: messages.flatMap(withAside) } : undefined;
  });

  on("tool_call", (event, ctx) => {
    if (["read", "grep", "find", "ls"].includes(event.toolName)) return undefined;
    const fields = { tool_name: event.toolName, tool_input: event.input, turn_id: turn };
    const call = { ...fields, tool_use_id: event.toolCallId };
    const { context, refusal } = hook("pre-tool-use", ctx, call);
    if (event.parentToolCallId) {
      const { path, command } = event.input; // it leaves out arguments that are long
      nested.set(event.toolCallId, { started: now(), input: { path, command } });
    }
    if (context) advice.set(event.toolCallId, context);
    return refusal ? { block: true, reason: refusal } : undefined;
  });
  on("tool_result", (event) => {
    const call = nested.get(event.toolCallId);
    if (call) call.ended = now();
    if (call?.input.command) call.text = textOf(event).slice(-20_000);
    const text = advice.get(event.toolCallId);
    advice.delete(event.toolCallId);
    return text ? { content: [...event.content, { type: "text", text }] } : undefined;
  });

  on("turn_end", ({ message }, ctx) => {
    if (message.stopReason !== "stop") return;
    const fields = { last_assistant_message: textOf(message), stop_hook_active: blocked };
    const { refusal } = hook("stop", ctx, { ...fields, turn_id: turn });
    if (!refusal) return;
    blocked = true;
    pi.sendMessage(
      { customType: "epitype", content: refusal, display: true },
      { deliverAs: "followUp", triggerTurn: true },
    );
  });

  for (const tool of request("tools/list", {})?.tools ?? []) {
    pi.registerTool({
      name: tool.name,
      label: tool.name,
      description: tool.description,
      parameters: tool.inputSchema,
      async execute(_id, args, _signal, _onUpdate, ctx) {
        const _meta = { sessionId: ctx.sessionManager.getSessionId() };
        const result = request("tools/call", { name: tool.name, arguments: args, _meta }, ctx.cwd);
        if (!result) throw new Error("Epitype did not answer. Its doctor command says why.");
        if (result.isError) throw new Error(result.content[0].text);
        return { content: result.content, details: {} };
      },
    });
  }
}
