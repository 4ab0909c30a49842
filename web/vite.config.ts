import { fileURLToPath } from "node:url";
import react from "@vitejs/plugin-react";
import { defineConfig } from "vite";

function fromHere(path: string): string {
  return fileURLToPath(new URL(path, import.meta.url));
}

export default defineConfig({
  root: fromHere("."),
  plugins: [react()],
  // As modules, so that a worker can load its heavy parts only when it needs them.
  worker: { format: "es" },
  resolve: {
    alias: {
      "@contract": fromHere("../supabase/functions/_shared/contract"),
      "@domain": fromHere("../supabase/functions/_shared/domain"),
      "@": fromHere("./src"),
      // The same libraries with their own Buffer, which Deno has and browsers lack.
      "csv-parse/sync": "csv-parse/browser/esm/sync",
      "csv-stringify/sync": "csv-stringify/browser/esm/sync",
    },
  },
  // The chart library is one lazy chunk of about 1.45 MB.
  build: { outDir: fromHere("../dist/web"), emptyOutDir: true, chunkSizeWarningLimit: 1500 },
});
