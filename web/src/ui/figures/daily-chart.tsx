import { lazy, Suspense, type ReactNode } from "react";
import type { DailyColumnsProps } from "./daily-columns.tsx";
import { formatDay } from "../text/format-day.ts";
import { Loading } from "../states/loading.tsx";

const DailyColumns = lazy(async () => ({ default: (await import("./daily-columns.tsx")).DailyColumns }));

const HEIGHT = 260;

interface Props extends Pick<DailyColumnsProps, "format" | "wholeNumbers" | "isGrouped"> {
  label: string;
  points: Array<{ date: string; series: string; value: number }>;
}

/** Columns by day. A canvas says nothing to a screen reader, so the figures are also there as a list. */
export function DailyChart({ label, points, ...columns }: Props): ReactNode {
  const labelled = points.map(({ date, ...point }) => ({ day: formatDay(date), ...point }));
  return (
    <figure aria-label={label} style={{ position: "relative", height: HEIGHT, margin: 0 }}>
      <Suspense fallback={<Loading />}>
        <div aria-hidden>
          <DailyColumns {...columns} points={labelled} height={HEIGHT} />
        </div>
      </Suspense>
      <ul className="visually-hidden">
        {labelled.map(({ day, series, value }) => (
          <li key={day + series}>{`${day}, ${series}: ${columns.format(value)}`}</li>
        ))}
      </ul>
    </figure>
  );
}
