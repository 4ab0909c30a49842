export const UNREACHABLE = "The server could not be reached.";

export class RequestError extends Error {
  /** 0 when no answer came. */
  readonly status: number;
  readonly code: string | undefined;

  constructor(message: string, status: number, code?: string) {
    super(status === 0 ? UNREACHABLE : message);
    this.status = status;
    this.code = code;
  }
}

/** Whether the same request may succeed later. */
export function isTransient(error: unknown): boolean {
  return error instanceof RequestError && (error.status === 0 || error.status === 429 || error.status >= 500);
}

interface Answer {
  status: number;
  data: unknown;
  error: { message: string; code?: string } | null;
}

/** The data of a Data API answer, or its error thrown. */
export function unwrap<Given extends Answer>(answer: Given): Extract<Given, { error: null }>["data"] {
  if (answer.error) throw new RequestError(answer.error.message, answer.status, answer.error.code);
  return answer.data;
}
