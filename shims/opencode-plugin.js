import { readdirSync, readFileSync } from "node:fs";
import { join, resolve } from "node:path";

const RULES = /* @rules@ */ null;
const UNWATCHED = ["read", "grep", "glob", "list", "todowrite", "skill", "task", "webfetch"];

// A pattern as OpenCode reads it.
function fits(pattern, text) {
  const escaped = pattern.replace(/[.+^${}()|[\]\\]/g, "\\$&").replaceAll("?", ".");
  const source = escaped.replaceAll("*", ".*").replace(/ \.\*$/, "( .*)?");
  return new RegExp(`^${source}$`, "s").test(text);
}

// A new worktree gets its own file only after OpenCode has read them.
function mainCheckout(worktree) {
  try {
    const own = readFileSync(join(worktree, ".git"), "utf8").replace("gitdir:", "").trim();
    const common = readFileSync(resolve(worktree, own, "commondir"), "utf8").trim();
    return resolve(worktree, own, common, "..");
  } catch {
    return undefined;
  }
}

// OpenCode obeys the last entry that fits. So a deny goes last, and an ask only as far down as
// the person's entry that covers it: it must not open what they have denied.
function addEntries(config, tool, asked, denied) {
  if (!asked.length && !denied.length) return;
  const byPattern = (value) => (typeof value === "string" ? { "*": value } : value);
  const permission = byPattern(config.permission ?? {});
  const entries = Object.entries(permission)
    .filter(([tools]) => fits(tools, tool))
    .flatMap(([, value]) => Object.entries(byPattern(value)));
  for (const pattern of asked) {
    const at = entries.findLastIndex(([theirs]) => fits(theirs, pattern));
    if (entries[at]?.[1] !== "deny") entries.splice(at + 1, 0, [pattern, "ask"]);
  }
  entries.push(...denied.map((pattern) => [pattern, "deny"]));
  const last = entries.filter(([one], at) => at === entries.findLastIndex(([it]) => it === one));
  const { [tool]: _, ...others } = permission;
  config.permission = { ...others, [tool]: Object.fromEntries(last) };
}

function addRules(config, places) {
  const stored = readdirSync(RULES)
    .filter((name) => name.endsWith(".json"))
    .map((name) => JSON.parse(readFileSync(join(RULES, name), "utf8")));
  const of = (folders) =>
    stored.filter(({ project }) => project && folders.includes(resolve(project)));
  const local = of(places).length ? of(places) : of([mainCheckout(places[0])]);
  const levels = [...stored.filter(({ project }) => !project), ...local];
  const listed = (key) => levels.flatMap((level) => level[key] ?? []);
  addEntries(config, "bash", listed("ask"), listed("deny"));
  addEntries(config, "read", [], listed("deny_read"));
  addEntries(config, "edit", listed("ask_edit"), []);
}

export default async function ({ client, directory, worktree }) {
  const sessions = new Map();
  const asides = new Map(); // text for the model, by the message that it joins
  const advice = new Map(); // context that waits for its tool's result

  async function idsOf(id) {
    const parent = (await client.session.get({ path: { id } })).data?.parentID;
    return parent ? { ...(await idsOf(parent)), agent_id: id } : { session_id: id };
  }
  async function open(id) {
    if (!sessions.has(id)) sessions.set(id, { ids: await idsOf(id), start: "startup" });
    return sessions.get(id);
  }
  function hook(event, session, fields) {
    const reply = ask(event, { ...session.ids, cwd: directory, turn_id: session.turn, ...fields });
    const body = { message: reply.notice, variant: "info" };
    if (reply.notice && !fields.rehearsal) client.tui.showToast({ body }).catch(() => {});
    return reply;
  }
  function startIfDue(session) {
    const source = session.start;
    session.start = undefined;
    return source && !session.ids.agent_id ? hook("session-start", session, { source }) : {};
  }
  const mayBeLast = ({ ids, step, blocked }) =>
    step && !(ids.agent_id || step.summary || step.hasCalls || blocked);
  function stop(session, rehearsal) {
    const fields = { last_assistant_message: session.step.text, stop_hook_active: session.blocked };
    return hook("stop", session, { ...fields, rehearsal }).refusal;
  }
  function endStep(session, { reason }) {
    const { step, ids } = session;
    if (ids.agent_id || step.summary || step.hasCalls) return;
    if (["tool-calls", "unknown"].includes(reason)) return;
    const refusal = stop(session, false) ?? step.refusal;
    if (!step.held) return;
    session.blocked = true;
    asides.set(step.held, refusal);
  }

  const events = {
    "message.updated"(session, { info }) {
      if (info.role === "user" && info.id >= (session.user?.id ?? "")) session.user = info;
      if (info.role === "assistant" && info.id > (session.step?.id ?? "")) {
        session.step = { id: info.id, summary: info.summary, text: "" };
      }
    },
    "message.part.updated"(session, { part }) {
      if (part.messageID !== session.step?.id) return;
      if (part.type === "tool") session.step.hasCalls = true;
      if (part.type === "step-finish") endStep(session, part);
    },
    "message.removed": (session) => (session.start = "clear"), // what was shown may be gone
    "session.compacted": (session) => (session.start = "compact"),
    "session.idle": (session) => Object.assign(session, { turn: undefined, blocked: false }),
  };

  const hooks = {
    config(config) {
      const epitype = { type: "local", command: SERVER };
      if (SERVER.length) config.mcp = { epitype, ...config.mcp };
      addRules(config, [resolve(worktree), resolve(directory)]);
    },
    event({ event: { type, properties } }) {
      const session = sessions.get((properties.part ?? properties).sessionID);
      if (session) events[type]?.(session, properties);
    },
    // Only here is the text as it was typed, before a command or a skill is expanded.
    "command.execute.before"({ command, arguments: typed }, { parts }) {
      for (const [at, part] of parts.filter(({ type }) => type === "text").entries()) {
        part.metadata = { ...part.metadata, epitypeTyped: at ? "" : `/${command} ${typed}` };
      }
    },
    async "chat.message"({ sessionID }, { message, parts }) {
      if (parts.every((part) => part.synthetic)) return;
      const session = await open(sessionID);
      session.turn ??= randomUUID();
      const prompt = parts
        .filter((part) => part.type === "text" && !part.synthetic && !part.ignored)
        .map((part) => part.metadata?.epitypeTyped ?? part.text)
        .join("\n");
      const replies = [startIfDue(session), hook("prompt", session, { prompt })];
      const text = replies.flatMap((reply) => reply.context ?? []).join("\n");
      const place = { id: `${parts.at(-1).id}e`, sessionID, messageID: message.id };
      if (text) parts.push({ ...place, type: "text", text, synthetic: true });
    },
    // OpenCode waits for no hook once a reply has ended, and no text says that it is the last.
    // So each is rehearsed. If it would be refused, an empty message keeps the turn going, and
    // `endStep` gives that message its words if the reply does end there.
    async "experimental.text.complete"({ sessionID }, { text }) {
      const session = await open(sessionID);
      const { step, user } = session;
      step.text = `${step.text}\n\n${text}`.trim();
      if (step.held || !mayBeLast(session) || !(step.refusal = stop(session, true))) return;
      const { agent, model, system, format, tools } = user;
      const parts = [{ type: "text", text: "Epitype", synthetic: true, ignored: true }];
      const body = { agent, model, variant: model.variant, system, format, tools, parts };
      const request = { path: { id: sessionID }, body: { ...body, noReply: true } };
      step.held = (await client.session.prompt(request)).data.info.id;
    },
    async "experimental.session.compacting"({ sessionID }) {
      hook("pre-compact", await open(sessionID), {});
    },
    async "experimental.chat.messages.transform"(_input, { messages }) {
      const last = messages.findLast(({ info }) => info.role === "user").info;
      const session = await open(last.sessionID);
      const { context } = session.start === "compact" ? startIfDue(session) : {};
      if (context) asides.set(last.id, context);
      for (const { info, parts } of messages.filter(({ info }) => asides.has(info.id))) {
        parts.push({ type: "text", text: asides.get(info.id), synthetic: true });
      }
    },
    async "tool.execute.before"({ tool, sessionID, callID }, { args }) {
      if (UNWATCHED.includes(tool)) return undefined;
      const fields = { tool_name: tool, tool_input: args, tool_use_id: callID };
      const { context, refusal } = hook("pre-tool-use", await open(sessionID), fields);
      if (context) advice.set(callID, context);
      return refusal;
    },
    "tool.execute.after"({ callID }, result) {
      const text = advice.get(callID);
      if (!advice.delete(callID)) return;
      if (result.content) result.content.push({ type: "text", text });
      else result.output += `\n\n${text}`;
    },
  };

  // Only a refusal may be thrown.
  const guarded = (handler) => async (input, output) => {
    const refusal = await (async () => handler(input, output))().catch(() => undefined);
    if (refusal) throw new Error(refusal);
  };
  return Object.fromEntries(Object.entries(hooks).map(([name, it]) => [name, guarded(it)]));
}
