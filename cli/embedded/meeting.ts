/**
 * PGlite takes one process, so commands in one folder share one stack. It runs in a host process of its own, which the
 * first command starts. Each command holds a connection to it, and the host stops when the last has gone.
 */
import { readFileSync } from "node:fs";
import { connect, type Socket } from "node:net";
import { join } from "node:path";
import { createInterface } from "node:readline";

export const ADDRESS_FILE = "host.json";
export const LOG_FILE = "log";
const GREETING_TIMEOUT_MS = 10_000;

export interface HostAddress {
  port: number;
  /** The host says this first, so that nothing is sent to another program that has its port since. */
  greeting: string;
  secret: string;
}

export interface Hello {
  secret: string;
  /** A run needs its own settings. A viewer takes whichever are in force. */
  role: "eval" | "view";
  settings: Record<string, string>;
}

export interface Welcome {
  url: string;
  token: string;
  /** For a viewer: it signs in, once. */
  link?: string;
}

export type HostMessage = Welcome | { note: string } | { failure: string };

export class Line {
  readonly socket: Socket;
  readonly closed: Promise<void>;
  readonly #lines: AsyncIterator<string, undefined>;

  constructor(socket: Socket) {
    this.socket = socket.on("error", () => undefined);
    this.closed = new Promise((resolve) => socket.once("close", () => resolve()));
    this.#lines = createInterface({ input: socket })[Symbol.asyncIterator]();
  }

  send(message: unknown): void {
    this.socket.write(`${JSON.stringify(message)}\n`);
  }

  /** Undefined once the other side has gone, or for what is not JSON. */
  async receive(): Promise<unknown> {
    try {
      const next = await Promise.race([this.#lines.next(), this.closed]);
      return JSON.parse(next?.value ?? "") as unknown;
    } catch {
      return undefined;
    }
  }
}

export function readAddress(dataDir: string): HostAddress | undefined {
  try {
    return JSON.parse(readFileSync(join(dataDir, ADDRESS_FILE), "utf8")) as HostAddress;
  } catch {
    return undefined;
  }
}

/** Undefined when no host answers. One that was killed leaves its file behind. */
export async function reachHost(dataDir: string): Promise<{ line: Line; secret: string } | undefined> {
  const address = readAddress(dataDir);
  if (!address) return undefined;
  const line = new Line(connect(address.port, "127.0.0.1"));
  const timer = setTimeout(() => line.socket.destroy(), GREETING_TIMEOUT_MS);
  const greeting = await line.receive();
  clearTimeout(timer);
  if (greeting === address.greeting) return { line, secret: address.secret };
  line.socket.destroy();
  return undefined;
}
