import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { type IncomingMessage, request } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { buffer } from "node:stream/consumers";
import { expect, onTestFinished } from "vitest";
import { envWithoutSettings, launchAssay } from "../../scripts/lib/launch.mjs";
import type { Stack } from "../support/stack.ts";

/** A table that only the secret key can reach. */
export async function createTable(stack: Stack, name: string, columns: string): Promise<void> {
  await stack.sql(`create table public.${name} (${columns})`);
  await stack.sql(`grant all on public.${name} to service_role`);
}

/** A SQL function that every API role may call. */
export async function createFunction(
  stack: Stack,
  signature: string,
  returns: string,
  body: string,
): Promise<void> {
  await stack.sql(`create function public.${signature} returns ${returns} language sql as $$ ${body} $$`);
  await stack.sql(`grant execute on function public.${signature} to anon, authenticated, service_role`);
}

/** Unlike fetch, sends the path and the headers exactly as given, and leaves the body compressed. */
export async function rawRequest(
  base: string,
  path: string,
  headers: Record<string, string> = {},
  body?: string,
) {
  const method = body === undefined ? "GET" : "POST";
  const [response] = (await once(request(base, { method, path, headers }).end(body), "response")) as [
    IncomingMessage,
  ];
  const bytes = await buffer(response);
  return { status: response.statusCode, headers: response.headers, bytes, text: bytes.toString() };
}

export function temporaryFolder(): string {
  const folder = mkdtempSync(join(tmpdir(), "assay-folder-"));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

/** `assay start` on a free port, in an empty folder, for the length of one test. */
export function launch(args: string[] = [], { env = {}, cwd = temporaryFolder(), root = undefined } = {}) {
  const assay = launchAssay({
    args: ["--port", "0", ...args],
    env: { ...envWithoutSettings(), ...env },
    cwd,
    root,
  });
  onTestFinished(async () => {
    await assay.stop();
    await assay.ended;
  });
  return assay;
}

/** Expects exit code 1 and a single line, and returns the line. */
export async function causeOfFailure(assay: ReturnType<typeof launch>): Promise<string> {
  await expect(assay.ready).rejects.toThrow();
  expect(assay.output()).toMatch(/^error: [^\n]+\n$/);
  expect(await assay.ended).toBe(1);
  return assay.output();
}

function processes(): Array<{ pid: number; parent: number; command: string }> {
  return execFileSync("ps", ["-A", "-ww", "-o", "pid=,ppid=,stat=,args="], { encoding: "utf8" })
    .trim()
    .split("\n")
    .map((line) => line.trim().split(/\s+/))
    .filter(([, , state]) => !state.startsWith("Z"))
    .map(([pid, parent, , ...args]) => ({
      pid: Number(pid),
      parent: Number(parent),
      command: args.join(" "),
    }));
}

export function childrenOf(pid: number): Array<{ pid: number; command: string }> {
  return processes().filter(({ parent }) => parent === pid);
}

export function stillRunning(candidates: Array<{ pid: number }>): Array<{ pid: number }> {
  return processes().filter(({ pid }) => candidates.some((candidate) => candidate.pid === pid));
}
