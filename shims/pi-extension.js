// Written by `epitype install`. It forwards Pi's events and Epitype's tools, and decides nothing.
// Every call is synchronous, because Pi loses a follow-up that is queued after an await.
import { spawnSync } from "node:child_process";

const HOOK = /* @hook@ */ [];
const SERVER = /* @server@ */ [];

// Pi blocks a tool whose handler throws, so every failure here reads as "nothing to say".
function lastReply([program, ...args], messages, cwd, timeout) {
  try {
    const input = messages.map((message) => JSON.stringify(message) + "\n").join("");
    const { stdout } = spawnSync(program, args, { input, cwd, timeout, encoding: "utf8" });
    return JSON.parse(stdout.trim().split("\n").pop()) ?? {};
  } catch {
    return {};
  }
}

function hook(event, ctx, fields) {
  const session = {
    session_id: ctx.sessionManager.getSessionId(),
    transcript_path: ctx.sessionManager.getSessionFile(),
    cwd: ctx.cwd,
  };
  return lastReply([...HOOK, event, "pi"], [{ ...session, ...fields }], ctx.cwd, 10_000);
}

function request(method, params, cwd) {
  return lastReply(SERVER, [{ jsonrpc: "2.0", id: 1, method, params }], cwd, 60_000).result;
}

export default function (pi) {
  const instructions = request("initialize", {})?.instructions;
  let queued = []; // context that waits for the next prompt
  let blocked = false;
  const advice = new Map(); // context that waits for its tool's result

  const on = (name, handler) =>
    pi.on(name, (event, ctx) => {
      try {
        return handler(event, ctx);
      } catch {
        return undefined;
      }
    });
  const contextOf = (reply) => reply.hookSpecificOutput?.additionalContext;
  const start = (source, ctx) => {
    const reply = hook("session-start", ctx, { source });
    if (reply.systemMessage && ctx.hasUI) ctx.ui.notify(reply.systemMessage, "info");
    return contextOf(reply);
  };

  on("session_start", (event, ctx) => {
    queued = [start(event.reason, ctx)];
  });
  on("session_before_compact", (_event, ctx) => {
    hook("pre-compact", ctx, {});
  });
  on("session_compact", (_event, ctx) => {
    const content = start("compact", ctx);
    if (content) pi.sendMessage({ customType: "epitype", content, display: false });
  });

  on("before_agent_start", (event, ctx) => {
    const recalled = contextOf(hook("prompt", ctx, { prompt: event.prompt }));
    const content = [...queued, recalled].filter(Boolean).join("\n");
    queued = [];
    blocked = false;
    return {
      ...(instructions && { systemPrompt: `${event.systemPrompt}\n\n${instructions}` }),
      ...(content && { message: { customType: "epitype", content, display: false } }),
    };
  });

  on("tool_call", (event, ctx) => {
    if (["read", "grep", "find", "ls"].includes(event.toolName)) return undefined;
    const reply = hook("pre-tool-use", ctx, { tool_name: event.toolName, tool_input: event.input });
    if (contextOf(reply)) advice.set(event.toolCallId, contextOf(reply));
    const reason = reply.hookSpecificOutput?.permissionDecisionReason;
    return reason ? { block: true, reason } : undefined;
  });
  on("tool_result", (event) => {
    const text = advice.get(event.toolCallId);
    advice.delete(event.toolCallId);
    return text ? { content: [...event.content, { type: "text", text }] } : undefined;
  });

  on("turn_end", ({ message }, ctx) => {
    if (message.stopReason !== "stop") return;
    const text = message.content.map((block) => block.text ?? "").join("\n");
    const { reason } = hook("stop", ctx, { last_assistant_message: text, stop_hook_active: blocked });
    if (!reason) return;
    blocked = true;
    pi.sendMessage(
      { customType: "epitype", content: reason, display: true },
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
