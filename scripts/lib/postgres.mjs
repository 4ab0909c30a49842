import { execFile, execFileSync } from "node:child_process";
import { randomBytes } from "node:crypto";
import { once } from "node:events";
import {
  chownSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  realpathSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import { delimiter, dirname, join } from "node:path";
import { promisify } from "node:util";
import postgres from "postgres";
import { buildServer } from "./build-server.mjs";
import { migrateOnce } from "./launch.mjs";

const DEBIAN_VERSIONS = "/usr/lib/postgresql";
const MIGRATED_DATABASE = "assay";
const SERVER_SETTINGS =
  "-c listen_addresses=127.0.0.1 -c unix_socket_directories= -c fsync=off -c max_connections=200";

/** The folder that holds PostgreSQL's server programs, or undefined. */
export function findPostgres() {
  const versions = existsSync(DEBIAN_VERSIONS) ? readdirSync(DEBIAN_VERSIONS).sort((a, b) => b - a) : [];
  const initdb = [
    ...(process.env.PATH ?? "").split(delimiter),
    ...versions.map((version) => join(DEBIAN_VERSIONS, version, "bin")),
  ]
    .map((folder) => join(folder, "initdb"))
    .find(existsSync);
  return initdb && dirname(realpathSync(initdb));
}

/** Starts a throw-away cluster on loopback. `url` is a database in it with every migration applied. */
export async function startMigratedPostgres() {
  const bin = findPostgres();
  if (!bin)
    throw new Error("PostgreSQL is not installed: initdb is neither on PATH nor in /usr/lib/postgresql.");
  const folder = mkdtempSync(join(tmpdir(), "assay-postgres-"));
  const cluster = join(folder, "cluster");
  const options = { cwd: folder, ...serverAccount() };
  const run = (program, ...args) =>
    promisify(execFile)(join(bin, program), ["-D", cluster, ...args], options);

  const stop = () => {
    process.off("exit", stop);
    if (existsSync(join(cluster, "postmaster.pid"))) {
      execFileSync(join(bin, "pg_ctl"), ["-D", cluster, "-m", "immediate", "stop"], options);
    }
    rmSync(folder, { recursive: true, force: true });
  };
  process.once("exit", stop);

  try {
    const password = randomBytes(16).toString("hex");
    writeFileSync(join(folder, "password"), password);
    if (options.uid)
      for (const path of [folder, join(folder, "password")]) chownSync(path, options.uid, options.gid);
    await run(
      "initdb",
      "-U",
      "postgres",
      "--pwfile=password",
      "--auth=password",
      "-E",
      "UTF8",
      "--no-locale",
      "--no-sync",
    );
    const port = await freePort();
    await run("pg_ctl", "-l", "server.log", "-o", `-p ${port} ${SERVER_SETTINGS}`, "--wait", "start");

    const url = `postgres://postgres:${password}@127.0.0.1:${port}/${MIGRATED_DATABASE}`;
    await administer(url, `create database ${MIGRATED_DATABASE}`);
    mkdirSync(join(folder, "data"));
    await migrateOnce(join(folder, "data"), url);
    return { url, stop };
  } catch (error) {
    stop();
    throw error;
  }
}

/** Calls `work` with the URL of a migrated database that lasts as long as the call. */
export async function withMigratedPostgres(work) {
  await buildServer();
  const { url, stop } = await startMigratedPostgres();
  try {
    return await work(url);
  } finally {
    stop();
  }
}

/** Runs a statement on the cluster of `url`, from outside that database. */
export async function administer(url, statement) {
  const sql = postgres(url, { database: "postgres", max: 1 });
  try {
    await sql.unsafe(statement);
  } finally {
    await sql.end();
  }
}

/** PostgreSQL refuses to run as root. */
function serverAccount() {
  if (process.getuid?.() !== 0) return {};
  const id = (flag) => Number(execFileSync("id", [flag, "postgres"], { encoding: "utf8" }));
  return { uid: id("-u"), gid: id("-g") };
}

async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}
