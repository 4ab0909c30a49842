import { afterAll, beforeEach } from "vitest";
import { startProvider } from "./provider/server.ts";
import { isJudgeCall, verdict } from "./runs.ts";
import { startStack } from "./stack.ts";

/** The product with the test provider as its platform connection, for one Vitest file. */
export async function useProduct(env = {}) {
  const provider = await startProvider();
  const stack = await startStack({
    env: { OPENAI_API_KEY: provider.apiKey, OPENAI_BASE_URL: provider.url, ...env },
  });

  /** Scripts the two kinds of call apart. The judge gives 1 unless told otherwise. */
  function answer({ generate, judge } = {}) {
    provider.script(async (body, call) =>
      isJudgeCall(body) ? ((await judge?.(body, call)) ?? verdict(1)) : generate?.(body, call),
    );
  }

  beforeEach(() => {
    provider.reset();
    answer();
  });
  afterAll(async () => {
    await stack.stop();
    await provider.close();
  });

  const bodies = () => provider.requests.map(({ body }) => body);
  return {
    stack,
    provider,
    answer,
    generations: () => bodies().filter((body) => !isJudgeCall(body)),
    judgings: () => bodies().filter(isJudgeCall),
  };
}

export function lastMessage(body) {
  return body.messages.at(-1).content;
}

/** The text between a judge prompt's markers for one section. */
export function judgedSection(body, title) {
  const text = body.messages[1].content;
  const boundary = /^\S+/.exec(text)[0];
  const begin = `${boundary} BEGIN ${title}\n`;
  return text.slice(text.indexOf(begin) + begin.length, text.indexOf(`\n${boundary} END ${title}`));
}

export function numberedRows(count) {
  return Array.from({ length: count }, (_, index) => ({ question: `q${index}` }));
}
