import bcrypt from "bcryptjs";
import type { Answer } from "../../process/messages.ts";

export type HashRequest = { password: string; rounds: number } | { password: string; hash: string };
export type HashAnswer = Answer<string | boolean>;

function answer(request: HashRequest): HashAnswer {
  try {
    return "hash" in request
      ? { value: bcrypt.compareSync(request.password, request.hash) }
      : { value: bcrypt.hashSync(request.password, request.rounds) };
  } catch (error) {
    return { failure: String(error) };
  }
}

self.onmessage = (event: MessageEvent<HashRequest>) => self.postMessage(answer(event.data));
