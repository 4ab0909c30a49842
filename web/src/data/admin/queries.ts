import type {
  CatalogueEntry,
  ChartPoint,
  PlatformSettings,
  RecentAction,
  UpgradeRequest,
  UserStats,
} from "@contract/accounts/admin.ts";
import { keepPreviousData, useQuery, type UseQueryResult } from "@tanstack/react-query";
import { callFunction, fetchPage, type Page } from "../api.ts";
import { adminKeys } from "./keys.ts";

/** Pages count from 1. */
export interface PageChoice {
  page: number;
  pageSize: number;
  search?: string;
}

function useAdminQuery<Answer>(path: string): UseQueryResult<Answer> {
  return useQuery({
    queryKey: adminKeys.of(path),
    queryFn: () => callFunction<Answer>("GET", `admin${path}`),
  });
}

function useAdminPage<Item>(
  path: string,
  { page, pageSize, search }: PageChoice,
): UseQueryResult<Page<Item>> {
  const query = new URLSearchParams({ limit: String(pageSize), offset: String((page - 1) * pageSize) });
  if (search) query.set("search", search);
  const address = `${path}?${query}`;
  return useQuery({
    queryKey: adminKeys.of(address),
    queryFn: () => fetchPage<Item>(`admin${address}`),
    placeholderData: keepPreviousData,
  });
}

export function useActivityChart(): UseQueryResult<ChartPoint[]> {
  return useAdminQuery("/activity_chart_data");
}

export function useUniqueUsersChart(): UseQueryResult<ChartPoint[]> {
  return useAdminQuery("/unique_users_chart_data");
}

export function usePlatformSettings(): UseQueryResult<PlatformSettings> {
  return useAdminQuery("/settings");
}

export function useUserStats(choice: PageChoice): UseQueryResult<Page<UserStats>> {
  return useAdminPage("/user_stats_table", choice);
}

export function useRecentActions(choice: PageChoice): UseQueryResult<Page<RecentAction>> {
  return useAdminPage("/api_call_logs", choice);
}

export function useUpgradeRequests(choice: PageChoice): UseQueryResult<Page<UpgradeRequest>> {
  return useAdminPage("/upgrade-requests", choice);
}

export function useCatalogue(choice: PageChoice): UseQueryResult<Page<CatalogueEntry>> {
  return useAdminPage("/models", choice);
}
