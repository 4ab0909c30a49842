import type { RatedConfig } from "@domain/stats/verdict/run-verdict.ts";
import { nameOf } from "@domain/stats/verdict/sentence.ts";
import { Select } from "antd";
import type { ReactNode } from "react";
import type { Run } from "@/data/runs/queries.ts";
import { useEarlierRuns } from "@/data/runs/verdict/queries.ts";
import { runTitle } from "../run-title.ts";
import styles from "./verdict.module.css";

const WHEN = new Intl.DateTimeFormat("en-US", { dateStyle: "medium", timeStyle: "short" });

interface Props {
  run: Run;
  configs: RatedConfig[];
  value: string;
  onChange: (configId: string) => void;
}

export function BaselinePicker({ run, configs, value, onChange }: Props): ReactNode {
  const earlier = useEarlierRuns(run);
  const groups = [
    {
      key: run.id,
      label: "This session",
      options: configs.map((config) => ({ value: config.id, label: nameOf(config) })),
    },
    ...(earlier.data ?? []).map(({ id, number, name, created_at, run_configs }) => ({
      key: id,
      label: `${runTitle({ number, name })} · ${WHEN.format(new Date(created_at))}`,
      options: run_configs
        .toSorted((one, other) => one.position - other.position)
        .map((config) => ({ value: config.id, label: `${nameOf(config)} (${runTitle({ number, name })})` })),
    })),
  ];
  return (
    <label className={styles.field}>
      Baseline
      <Select<string>
        className={styles.picker}
        showSearch={{ optionFilterProp: "label" }}
        popupMatchSelectWidth={Math.min(480, window.innerWidth - 32)}
        loading={earlier.isPending}
        value={value}
        labelRender={({ label }) => label ?? "Of another session"}
        options={groups}
        onChange={onChange}
      />
      {earlier.error && <span role="alert">Earlier sessions could not be read: {earlier.error.message}</span>}
    </label>
  );
}
