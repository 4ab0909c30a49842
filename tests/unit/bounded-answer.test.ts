import { expect, test } from "vitest";
import { boundedAnswer } from "../../supabase/functions/_shared/llm/bounded-answer.ts";
import { ADAPTERS } from "../../supabase/functions/_shared/llm/adapters/registry.ts";
import { receive } from "../../supabase/functions/_shared/llm/receive.ts";

const MB = 2 ** 20;
const PIECE = new Uint8Array(MB / 16);

function answerOf(bytes, onPiece = () => undefined) {
  let sent = 0;
  const pull = (controller) => {
    if ((sent += PIECE.length) > bytes) {
      controller.close();
      return controller.byobRequest?.respond(0);
    }
    onPiece();
    return controller.enqueue(PIECE.slice());
  };
  return boundedAnswer(new Response(new ReadableStream({ type: "bytes", pull })));
}

test("64 endless answers are each cut, and never hold much between them", async () => {
  const held = Array(64).fill(0);
  let peak = 0;
  const messages = held.map((_, index) =>
    answerOf(Infinity, () => {
      held[index] += PIECE.length;
      peak = Math.max(
        peak,
        held.reduce((sum, bytes) => sum + bytes),
      );
    })
      .arrayBuffer()
      .catch((error) => ((held[index] = 0), error.message)),
  );
  expect(new Set(await Promise.all(messages))).toEqual(new Set(["it is over 8 MB"]));
  expect(peak).toBeLessThan(48 * MB);
});

test("large answers that wait for each other all arrive whole", async () => {
  const answers = await Promise.all(Array.from({ length: 6 }, () => answerOf(7 * MB).arrayBuffer()));
  expect(answers.map(({ byteLength }) => byteLength)).toEqual(Array(6).fill(7 * MB));
});

test("a stream counts by what it says, not by its framing", async () => {
  const event = (content, finish_reason = null) =>
    `data: ${JSON.stringify({ id: "x".repeat(9000), choices: [{ delta: { content }, finish_reason }] })}\n\n`;
  const streamed = (content) => {
    const events = [...Array(1200).fill(event(content)), event("", "stop")];
    return receive(new Response(events.join("")), ADAPTERS.openai, () => undefined);
  };
  expect((await streamed("a")).reply.text).toHaveLength(1200);
  expect((await streamed("a".repeat(9000))).problem.message).toBe("it is over 8 MB");
});
