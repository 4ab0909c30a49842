import { ROW_FILTERS, ROW_SORTS } from "@domain/runs/run-rows.ts";
import { cleanText } from "@domain/text.ts";
import { z } from "zod";
import { FIRST_ROWS, type RowView } from "@/data/runs/outcome-queries.ts";
import { useAddress } from "../use-address.ts";

export interface TableView extends RowView {
  sideBySide: boolean;
}

const DEFAULTS: TableView = { ...FIRST_ROWS, sideBySide: false };

const viewSchema = z.object({
  page: z.coerce.number().int().min(1).max(1_000_000).catch(DEFAULTS.page),
  filter: z.enum(ROW_FILTERS).catch(DEFAULTS.filter),
  search: z.string().transform(cleanText).catch(DEFAULTS.search),
  sort: z.enum(ROW_SORTS).catch(DEFAULTS.sort),
  sideBySide: z.stringbool().catch(DEFAULTS.sideBySide),
});

/** The table's page, filter, search and order. The address holds those that are not the default. */
export function useRowView(): [TableView, (change: Partial<TableView>) => void] {
  const [address, changeAddress] = useAddress();
  function change(changes: Partial<TableView>): void {
    const entries = Object.entries(changes).map(([name, value]) => [
      name,
      value === DEFAULTS[name as keyof TableView] ? undefined : String(value),
    ]);
    changeAddress(Object.fromEntries(entries) as Record<string, string | undefined>);
  }
  return [viewSchema.parse(Object.fromEntries(address)), change];
}
