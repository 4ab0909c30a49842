import type { Agreement } from "@domain/stats/grading/judge-check.ts";

export function formatShare(share: number): string {
  // 249 of 250 is not 100%.
  return `${Math.min(Math.round(share * 100), share < 1 ? 99 : 100)}%`;
}

export function formatAgreed({ agreed, graded }: Agreement): string {
  return formatShare(agreed / graded);
}

export function formatKappa(kappa: number | null): string {
  return kappa === null ? "–" : kappa.toFixed(2).replace("-", "−");
}
