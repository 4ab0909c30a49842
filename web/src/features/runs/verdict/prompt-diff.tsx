import { isOwnCode } from "@domain/runs/own-code.ts";
import { nameOf } from "@domain/stats/verdict/sentence.ts";
import { Select } from "antd";
import type { ReactNode } from "react";
import { useStandings } from "@/data/runs/history.ts";
import { useRunSummary } from "@/data/runs/outcome-queries.ts";
import { useConfigPrompt } from "@/data/runs/verdict/prompts.ts";
import { Section } from "@/ui/layout/section.tsx";
import { comparePrompts } from "@/ui/prompts/prompt-text.ts";
import { LoadError } from "@/ui/states/load-error.tsx";
import { Loading } from "@/ui/states/loading.tsx";
import { TextDiff } from "@/ui/text/text-diff.tsx";
import type { RunResults } from "../results/use-run-results.ts";
import { useAddress } from "../use-address.ts";
import styles from "./verdict.module.css";

function Differences({ beforeId, afterId }: { beforeId: string; afterId: string }): ReactNode {
  const [before, after] = [useConfigPrompt(beforeId), useConfigPrompt(afterId)];
  const failed = [before, after].find(({ error }) => error);
  if (failed) return <LoadError title="Failed to fetch the prompts" query={failed} />;
  if (before.data === undefined || after.data === undefined) return <Loading />;
  if (!before.data || !after.data) return "That session has been deleted.";
  if (isOwnCode(before.data)) return "That is your own code, whose text Assay does not keep.";

  const changed = comparePrompts(before.data, after.data).filter((part) => part.before !== part.after);
  if (changed.length === 0) return "The prompt, the model and the parameters are the same.";
  return (
    // It scrolls, so the keyboard must reach it.
    <div role="group" aria-label="Differences" tabIndex={0} className={styles.differences}>
      {changed.map(({ title, ...texts }) => (
        <div key={title}>
          <h3 className={styles.quiet}>{title}</h3>
          <TextDiff {...texts} />
        </div>
      ))}
    </div>
  );
}

/** The selected configuration against another: the baseline, a rival in the run, or the best of the previous run. */
export function PromptDiff({ results: { run, configs, selected } }: { results: RunResults }): ReactNode {
  const [address, changeAddress] = useAddress();
  const goal = useRunSummary(run.id).data?.goal;
  const previous = useStandings([run]).data?.[0]?.previous;
  const baseline = address.get("baseline") ?? goal?.baseline;

  const own = configs
    .filter((config) => !isOwnCode(config))
    .map((config) => ({ value: config.id, label: nameOf(config) }));
  const earlier = previous
    ? [{ value: previous.config_id, label: `The best of run #${previous.number}` }]
    : [];
  const known = previous?.finding === "worse" ? [...earlier, ...own] : [...own, ...earlier];
  const isListed = !baseline || known.some(({ value }) => value === baseline);
  const options = [...known, ...(isListed ? [] : [{ value: baseline, label: "The baseline" }])].filter(
    ({ value }) => value !== selected.id,
  );
  const other =
    [address.get("against"), baseline].flatMap((id) => options.filter(({ value }) => value === id))[0] ??
    options[0];
  if (!other) return null;

  return (
    <Section
      title="What differs"
      hint={`What only ${nameOf(selected)} has is underlined, and what only the other has is struck out.`}
      actions={
        <label className={styles.field}>
          Against
          <Select
            className={styles.rival}
            popupMatchSelectWidth={false}
            options={options}
            value={other.value}
            onChange={(against) => changeAddress({ against })}
          />
        </label>
      }
    >
      <Differences beforeId={other.value} afterId={selected.id} />
    </Section>
  );
}
