import type { Findings, ReadSettings, Table } from "@domain/files/table.ts";
import { useEffect, useState } from "react";
import type { ReadMessage, ReadRequest } from "./messages.ts";

export interface Reading extends Findings {
  table: Table;
  problem?: string;
  /** The settings that were asked for. */
  asked: ReadSettings;
}

const WORKER_FAILED = "The file could not be read. Reload the page and try again.";

/** Reads a file off the page's thread, and again whenever the settings change. The last reading stays until then. */
export function useReading(
  file: File,
  settings: ReadSettings,
): { reading: Reading | undefined; rowsRead: number } {
  const [reading, setReading] = useState<Reading>();
  const [rowsRead, setRowsRead] = useState(0);

  useEffect(() => {
    const worker = new Worker(new URL("./read-worker.ts", import.meta.url), { type: "module" });
    const rows: string[][] = [];
    function receive(message: ReadMessage): void {
      if (message.kind === "progress") setRowsRead(message.rowCount);
      else if (message.kind === "rows") rows.push(...message.rows);
      else {
        setReading({ ...message, table: { columns: message.columns, rows }, asked: settings });
        setRowsRead(0);
        worker.terminate();
      }
    }
    worker.onmessage = ({ data }: MessageEvent<ReadMessage>) => receive(data);
    worker.onerror = () =>
      receive({
        kind: "done",
        columns: [],
        problem: WORKER_FAILED,
        settings,
        sheets: [],
        warnings: [],
        separators: [],
      });
    worker.postMessage({ file, settings } satisfies ReadRequest);
    return () => worker.terminate();
  }, [file, settings]);

  return { reading, rowsRead };
}
