import { Buffer } from "node:buffer";

const MB = 2 ** 20;
const MAX_BYTES = 8 * MB;
/** An answer never waits for others while it is smaller than this. */
const SMALL_BYTES = MB / 8;
/** For what all larger answers hold beyond that. When it is full, only the largest is read on. */
const SHARED_BYTES = 8 * MB;

const READ_BYTES = { least: 2048, most: 65_536 };

export const TOO_LARGE = `it is over ${MAX_BYTES / MB} MB`;

interface Reading {
  bytes: number;
  /** What its reader may still hold. */
  chunks: Uint8Array[];
  wake?: () => void;
}

const decoder = new TextDecoder();
const large = new Set<Reading>();
const readings = new WeakMap<Response, Reading>();

function wakeAll(): void {
  for (const { wake } of large) wake?.();
}

/** A stream is mostly framing. What its reader has thrown away counts against no limit. */
export function discount(response: Response, bytes: number): void {
  const reading = readings.get(response);
  if (!reading) return;
  reading.bytes -= bytes;
  reading.chunks = [];
  if (large.has(reading)) wakeAll();
}

function mustWait(reading: Reading): boolean {
  if (!large.has(reading) || reading.bytes <= SMALL_BYTES) return false;
  const held = [...large].reduce((sum, { bytes }) => sum + Math.max(0, bytes - SMALL_BYTES), 0);
  return (
    held > SHARED_BYTES &&
    reading !== [...large].reduce((most, next) => (next.bytes > most.bytes ? next : most))
  );
}

interface BoundedReader {
  reading: Reading;
  /** Undefined at the end. */
  read: () => Promise<Uint8Array | undefined>;
  cancel: (reason: unknown) => Promise<void>;
}

/** Every call shares one memory, so each answer is limited, and so are all that are being read at once. */
function boundedReader(body: NonNullable<Response["body"]>, signal?: AbortSignal | null): BoundedReader {
  const reader = body.getReader({ mode: "byob" });
  const reading: Reading = { bytes: 0, chunks: [] };
  const end = (): void => {
    if (large.has(reading)) wakeAll();
    large.delete(reading);
  };
  signal?.addEventListener("abort", end);

  async function next(): Promise<Uint8Array | undefined> {
    while (mustWait(reading)) await new Promise<void>((wake) => (reading.wake = wake));
    // Deno's own buffers are all of the largest size, and two for each short answer keep the collector busy.
    const size = Math.min(READ_BYTES.most, READ_BYTES.least + reading.bytes);
    const read = await reader.read(new Uint8Array(size));
    const value = read.done ? undefined : read.value;
    reading.bytes += value?.length ?? 0;
    if (reading.bytes > MAX_BYTES) {
      await reader.cancel();
      // The collector would let some 60 MB of them pile up first. Node 20, which runs the unit tests, cannot do this.
      for (const { buffer } of reading.chunks) if ("transfer" in buffer) buffer.transfer(0);
      throw new Error(TOO_LARGE);
    }
    if (value && reading.bytes > SMALL_BYTES && !signal?.aborted) {
      large.add(reading);
      reading.chunks.push(value);
    }
    return value;
  }

  return {
    reading,
    async read() {
      let chunk: Uint8Array | undefined;
      try {
        chunk = await next();
        return chunk;
      } finally {
        if (!chunk) end();
      }
    },
    cancel(reason) {
      end();
      return reader.cancel(reason);
    },
  };
}

export async function boundedText({ body }: Response, signal?: AbortSignal): Promise<string> {
  if (!body) return "";
  const { read } = boundedReader(body, signal);
  const chunks: Uint8Array[] = [];
  for (let chunk = await read(); chunk; chunk = await read()) chunks.push(chunk);
  return decoder.decode(Buffer.concat(chunks));
}

export function boundedAnswer(response: Response, signal?: AbortSignal | null): Response {
  if (!response.body) return response;
  const { reading, read, cancel } = boundedReader(response.body, signal);
  const body = new ReadableStream<Uint8Array>({
    async pull(controller): Promise<void> {
      const chunk = await read();
      if (chunk) controller.enqueue(chunk);
      else controller.close();
    },
    cancel,
  });
  const bounded = new Response(body, response);
  readings.set(bounded, reading);
  return bounded;
}
