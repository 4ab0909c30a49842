import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { rmSync, writeFileSync } from "node:fs";
import { type AddressInfo, createServer } from "node:net";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { messageOf } from "../../supabase/functions/_shared/domain/text.ts";
import { nextSignal } from "../next-signal.ts";
import { LocalStack } from "../start/local-stack.ts";
import {
  ADDRESS_FILE,
  type Hello,
  type HostAddress,
  type HostMessage,
  Line,
  reachHost,
  readAddress,
} from "./meeting.ts";

const WAIT_FOR_FIRST_GUEST_MS = 30_000;
const TIME_TO_WRITE_ADDRESS_MS = 200;

const [dataDir = "", port = "0", certificates] = process.argv.slice(2);
if (certificates) process.env.NODE_EXTRA_CA_CERTS = certificates;
const addressFile = join(dataDir, ADDRESS_FILE);
const guests = new Set<Line>();
/** The guests whose runs go by the settings that are in force. */
const running = new Set<Promise<unknown>>();
let turn = Promise.resolve();
let isStopping = false;

// A guest ends its side to leave. The other side stays open until the stack has stopped, if that guest was the last.
const server = createServer({ allowHalfOpen: true }).listen(0, "127.0.0.1");
await once(server, "listening");
const address: HostAddress = {
  port: (server.address() as AddressInfo).port,
  greeting: randomUUID(),
  secret: randomUUID(),
};

async function claimFolder(): Promise<void> {
  try {
    writeFileSync(addressFile, JSON.stringify(address), { flag: "wx", mode: 0o600 });
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== "EEXIST") throw error;
    if (!readAddress(dataDir)) await sleep(TIME_TO_WRITE_ADDRESS_MS);
    const found = readAddress(dataDir)?.greeting;
    if (await reachHost(dataDir)) process.exit(0);
    if (readAddress(dataDir)?.greeting === found) rmSync(addressFile, { force: true });
    await claimFolder();
  }
}

await claimFolder();
// Its processes load while the rest of this one does.
const processes = new LocalStack(true);
const loading = import("./embedded-stack.ts").then(
  ({ EmbeddedStack }) => new EmbeddedStack(processes, dataDir, Number(port)),
);

async function stop(): Promise<void> {
  if (isStopping) return;
  isStopping = true;
  await processes.stop();
  if (readAddress(dataDir)?.greeting === address.greeting) rmSync(addressFile, { force: true });
  process.exit(0);
}

async function admit(line: Line, hello: Hello, left: Promise<unknown>): Promise<void> {
  const stack = await loading;
  if (!stack.serves(hello) && running.size > 0) {
    line.send({
      note: "Another assay eval is running in this folder with other model settings. Waiting for it to end.",
    } satisfies HostMessage);
    await Promise.race([Promise.all(running), left]);
  }
  if (!guests.has(line)) return;
  const answer = await stack
    .welcome(hello)
    .catch((error: unknown): HostMessage => ({ failure: messageOf(error) }));
  line.send(answer);
  if (hello.role === "view" || "failure" in answer) return;
  running.add(left);
  void left.then(() => running.delete(left));
}

async function meet(line: Line): Promise<void> {
  const left = Promise.race([line.closed, new Promise((resolve) => line.socket.once("end", resolve))]);
  line.send(address.greeting);
  const hello = (await line.receive()) as Hello | undefined;
  if (hello?.secret !== address.secret) {
    line.socket.destroy();
    return;
  }
  // It tries again when this process has ended.
  if (isStopping) return;
  guests.add(line);
  turn = turn.then(() => admit(line, hello, left));
  await left;
  guests.delete(line);
  if (guests.size > 0) line.socket.destroy();
  else await stop();
}

server.on("connection", (socket) => void meet(new Line(socket)));
setTimeout(() => guests.size === 0 && void stop(), WAIT_FOR_FIRST_GUEST_MS);
void nextSignal().then(stop);
loading
  .then((stack) => stack.failure())
  .catch((error: unknown) => {
    if (!isStopping) console.error(messageOf(error));
    return stop();
  });
