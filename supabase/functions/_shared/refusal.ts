export type RefusalStatus = 400 | 401 | 403 | 404 | 405 | 409 | 410 | 413 | 429 | 502 | 503;

/** An error whose message is written for the caller. A code is given where a client acts on it. */
export class Refusal extends Error {
  constructor(
    readonly status: RefusalStatus,
    message: string,
    readonly code?: string,
  ) {
    super(message);
  }
}

export class TooManyRequests extends Refusal {
  constructor(
    message: string,
    readonly retryAfterSeconds: number,
  ) {
    super(429, message);
  }
}
