export const LOOK_UP = { name: "look_up", parameters: '{"type":"object"}', result: "Locker {locker}" };

/** Looks something up after each question, and then repeats what it found. */
export function agentReply({ messages }) {
  const { role, content } = messages.at(-1);
  return role === "user"
    ? { toolCalls: [{ id: `call_${messages.length}`, name: "look_up", arguments: { about: content } }] }
    : { content: `Found ${content}` };
}

/** Two turns with a tool call in each, so four calls a row. */
export function agentTask(rowCount: number) {
  return {
    prompts: [{ messages: [{ role: "turns", content: "{questions}" }], tools: [LOOK_UP] }],
    rows: Array.from({ length: rowCount }, (_, index) => ({
      questions: JSON.stringify([`first ${index}`, `second ${index}`]),
      locker: String(index),
      calls: JSON.stringify(
        ["first", "second"].map((turn) => ({ name: "look_up", arguments: { about: `${turn} ${index}` } })),
      ),
    })),
    evaluators: [{ name: "Calls", type: "tool_call", expected_column: "calls" }],
  };
}

/** A line for each message. */
export function linesOf(messages) {
  return messages.map(({ role, content, toolCalls }) => `${role}: ${toolCalls?.[0].name ?? content}`);
}

export function agentLines(index: number) {
  return ["first", "second"].flatMap((turn) => [
    `user: ${turn} ${index}`,
    "assistant: look_up",
    `tool: Locker ${index}`,
    `assistant: Found Locker ${index}`,
  ]);
}
