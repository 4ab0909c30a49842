import type { Findings, ReadSettings } from "@domain/files/table.ts";

export interface ReadRequest {
  file: File;
  settings: ReadSettings;
}

export type ReadMessage =
  | { kind: "progress"; rowCount: number }
  | { kind: "rows"; rows: string[][] }
  | ({ kind: "done"; columns: string[]; problem?: string } & Findings);
