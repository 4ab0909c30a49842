// Preloaded into a function that runs alone: the global that Supabase's runtime adds to Deno.
import process from "node:process";

let pending = 0;

globalThis.EdgeRuntime = {
  waitUntil(work) {
    pending += 1;
    if (pending === 1) console.log("Busy");
    void work.finally(() => {
      pending -= 1;
      const { user, system } = process.cpuUsage();
      if (pending === 0) console.log(`Idle after ${(user + system) / 1e6} s of CPU`);
    });
  },
};
