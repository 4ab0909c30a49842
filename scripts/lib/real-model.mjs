// Gets llama.cpp and a small model, once, into the user's cache folder.
import { spawnSync } from "node:child_process";
import { createWriteStream, existsSync, mkdirSync, mkdtempSync, renameSync, rmSync } from "node:fs";
import { join } from "node:path";
import { pipeline } from "node:stream/promises";
import { CACHE, ROOT } from "./files.mjs";
import { runTool } from "./tool.mjs";

export const MODEL = "SmolLM2-135M-Instruct";
const MODEL_URL = `${process.env.HF_ENDPOINT || "https://huggingface.co"}/HuggingFaceTB/${MODEL}/resolve/main`;
const MODEL_FILES = ["config.json", "tokenizer.json", "tokenizer_config.json", "model.safetensors"];

function starts(program) {
  return spawnSync(program, ["--version"], { stdio: "ignore" }).status === 0;
}

function run(command, ...args) {
  if (!runTool(command, args).ok) throw new Error(`\`${command} ${args.join(" ")}\` failed.`);
}

export function ensureLlamaServer() {
  const folder = join(CACHE, "llama.cpp");
  const installed = join(folder, "bin", "llama-server");
  const found = ["llama-server", installed].find(starts);
  if (found) return found;
  if (!starts("micromamba")) {
    throw new Error(
      "Put llama.cpp's llama-server on the PATH, or micromamba to install it with, or name a running server in ASSAY_REAL_URL.",
    );
  }
  console.log(`Installing llama.cpp from conda-forge in ${folder}`);
  // On Linux, the build that is chosen by default may bring gigabytes of CUDA.
  const build = process.platform === "linux" ? "llama.cpp=*=cpu*" : "llama.cpp";
  run("micromamba", "create", "--yes", "--quiet", "--prefix", folder, "--channel", "conda-forge", build);
  return installed;
}

async function download(name, folder) {
  const response = await fetch(`${MODEL_URL}/${name}`);
  if (!response.ok) throw new Error(`${response.url} answered ${response.status}.`);
  await pipeline(response.body, createWriteStream(join(folder, name)));
}

/** llama.cpp reads only GGUF files, so the weights that the makers publish are converted. */
export async function ensureModelFile() {
  const file = join(CACHE, `${MODEL}-Q8_0.gguf`);
  if (existsSync(file)) return file;
  if (!starts("python3")) throw new Error("Converting the model needs python3. Or set ASSAY_REAL_URL.");
  console.log(`Downloading ${MODEL} (270 MB) and converting it to ${file}`);
  mkdirSync(CACHE, { recursive: true });
  const work = mkdtempSync(join(CACHE, "converting-"));
  try {
    await Promise.all(MODEL_FILES.map((name) => download(name, work)));
    const python = join(work, "venv", "bin", "python");
    run("python3", "-m", "venv", join(work, "venv"));
    run(python, "-m", "pip", "install", "--quiet", "--disable-pip-version-check", "gguf==0.19.0");
    run(python, join(ROOT, "scripts", "lib", "to-gguf.py"), work, join(work, "model.gguf"));
    renameSync(join(work, "model.gguf"), file);
  } finally {
    rmSync(work, { recursive: true, force: true });
  }
  return file;
}
