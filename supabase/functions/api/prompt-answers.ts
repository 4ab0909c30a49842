import { z } from "zod";
import { promptAnswerSchema } from "../_shared/contract/serving/prompt-answer.ts";

export const answerResponses = {
  200: {
    description: "The answer. With stream=true, `delta` events and then `done` or `error`",
    content: {
      "application/json": { schema: promptAnswerSchema },
      "text/event-stream": { schema: z.string() },
    },
  },
};
