/** Thrown by whoever receives a stream's text, to end the model's answer there. */
export class StreamStopped extends Error {}
