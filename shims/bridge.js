// Written by `epitype install`. It forwards the host's events to Epitype, and decides nothing.
import { spawnSync } from "node:child_process";
import { randomUUID } from "node:crypto";

const HOST = /* @host@ */ null;
const HOOK = /* @hook@ */ null;
const SERVER = /* @server@ */ null;

// A host blocks a tool whose handler throws, so every failure here reads as "nothing to say".
function lastReply([program, ...args], messages, cwd, timeout) {
  try {
    const input = messages.map((message) => JSON.stringify(message) + "\n").join("");
    const { stdout } = spawnSync(program, args, { input, cwd, timeout, encoding: "utf8" });
    return JSON.parse(stdout.trim().split("\n").pop()) ?? {};
  } catch {
    return {};
  }
}

function ask(event, payload) {
  const reply = lastReply([...HOOK, event, HOST], [payload], payload.cwd, 10_000);
  return {
    context: reply.hookSpecificOutput?.additionalContext,
    refusal: reply.hookSpecificOutput?.permissionDecisionReason ?? reply.reason,
    notice: reply.systemMessage,
  };
}
