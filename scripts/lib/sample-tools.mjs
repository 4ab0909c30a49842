import { spawnSync } from "node:child_process";

/** What each code sample needs beyond Node: a command that must work, and the Debian package that has it. */
const TOOLS = {
  curl: { probe: ["curl", "--fail-with-body", "--version"], debian: "curl" },
  python: { probe: ["python3", "--version"], debian: "python3" },
  // Running a source file takes the compiler, and `--version` rules out Java 8.
  java: { probe: ["javac", "--version"], debian: "default-jdk-headless" },
};

/** The languages whose samples cannot be run on this machine. */
export function missingSampleTools() {
  return Object.entries(TOOLS)
    .filter(([, { probe }]) => spawnSync(probe[0], probe.slice(1), { stdio: "ignore" }).status !== 0)
    .map(([language, { debian }]) => ({ language, debian }));
}
