export interface ErrorFields {
  message: string;
  type: string;
  param: string | null;
  code: string | null;
}

/** A request that OpenAI would refuse, with the fields of the error that it would answer. */
export class Rejection extends Error {
  readonly status: number;
  readonly fields: ErrorFields;

  constructor(message: string, param: string | null, code: string | null = null, status = 400) {
    super(message);
    this.status = status;
    this.fields = { message, type: "invalid_request_error", param, code };
  }
}
