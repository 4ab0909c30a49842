import { matchNames } from "@domain/attachments/match-names.ts";
import { formatCount } from "@domain/format.ts";
import { isFileType } from "@domain/prompts/variable.ts";
import { Alert, Button, Flex, Modal, Progress, Radio } from "antd";
import { useEffect, useMemo, useRef, useState, type ReactNode } from "react";
import { type Attachment, useAttachFiles, useNamedFiles } from "@/data/datasets/attach.ts";
import { useReturnFocus } from "@/ui/dialogs/use-return-focus.ts";
import { Loaded } from "@/ui/states/loaded.tsx";
import { useToast } from "@/ui/states/use-toast.tsx";
import { countOf } from "@/ui/text/count-of.ts";
import type { Dropped } from "./dropped-files.ts";
import styles from "./import.module.css";
import type { ImportTarget } from "./preview-dialog.tsx";

const NEW_COLUMN = "file";
const NAMED = 3;

interface Choice extends Pick<Attachment, "column" | "files" | "cells"> {
  label: string;
  notes: string[];
}

function note(names: string[], noun: string, fate: string): string[] {
  const more = names.length > NAMED ? ` and ${formatCount(names.length - NAMED)} more` : "";
  return names.length > 0
    ? [`${countOf(names.length, noun)} ${fate}: ${names.slice(0, NAMED).join(", ")}${more}.`]
    : [];
}

/** The columns that name these files, the best match first. */
function matchingChoices(named: Array<{ name: string; cells: string[] }>, dropped: Dropped[]): Choice[] {
  const byPath = new Map(dropped.map(({ path, file }) => [path, file]));
  return named
    .map(({ name, cells }) => ({ name, ...matchNames(cells, [...byPath.keys()]) }))
    .filter(({ paths, ambiguous }) => paths.size + ambiguous.length > 0)
    .map(({ name, paths, missing, ambiguous }): Choice => {
      const used = new Set(paths.values());
      return {
        column: name,
        files: [...used].flatMap((path) => byPath.get(path) ?? []),
        cells: [...paths].flatMap(([cell, path]) =>
          [byPath.get(path) ?? []].flat().map((file): [string, File] => [cell, file]),
        ),
        label: `Put ${countOf(used.size, "file")} in the column “${name}”, where it has their names`,
        notes: [
          ...note(missing, "name", "in the column will have no file"),
          ...note(ambiguous, "name", "could mean several files, and will have none"),
          ...note(
            dropped.filter(({ path }) => !used.has(path)).map(({ file }) => file.name),
            "file",
            "will be left out",
          ),
        ],
      };
    })
    .sort((a, b) => b.files.length - a.files.length);
}

function addingChoices({ columns }: ImportTarget, dropped: Dropped[]): Choice[] {
  const waiting = columns
    .filter(({ type, isMissing }) => isFileType(type) || isMissing)
    .map(({ name }) => name);
  const files = dropped
    .toSorted((a, b) => a.path.localeCompare(b.path, undefined, { numeric: true }))
    .map(({ file }) => file);
  return (waiting.length > 0 ? waiting : [NEW_COLUMN]).map((column) => ({
    column,
    files,
    label: `Add a sample for each file, in the column “${column}”`,
    notes: [],
  }));
}

/** Closing it stops the upload, and no cell changes. */
export function AttachDialog(props: ImportTarget & { dropped: Dropped[]; onClose: () => void }): ReactNode {
  const { taskId, dataset, dropped, onCreated, onClose } = props;
  useReturnFocus();
  const named = useNamedFiles(dataset?.id);
  const attach = useAttachFiles();
  const toast = useToast();
  const [place, setPlace] = useState(0);
  const [sent, setSent] = useState(0);
  const stopper = useRef<AbortController>(null);
  useEffect(() => () => stopper.current?.abort(), []);
  const matching = useMemo(() => matchingChoices(named.data ?? [], dropped), [named.data, dropped]);
  const choices = [...matching, ...addingChoices(props, dropped)];
  const choice = choices[place];

  function start({ column, files, cells }: Choice): void {
    stopper.current = new AbortController();
    setSent(0);
    attach.mutate(
      {
        taskId,
        datasetId: dataset?.id,
        column,
        files,
        cells,
        signal: stopper.current.signal,
        onSent: setSent,
      },
      {
        onSuccess: ({ datasetId, rows, refusals }) => {
          toast({ type: "success", message: `Attached files to ${countOf(rows, "sample")}` });
          if (datasetId !== dataset?.id) onCreated?.(datasetId);
          if (refusals.length === 0) onClose();
        },
      },
    );
  }

  const list = (lines: string[]): ReactNode => (
    <ul className={styles.notes}>
      {lines.map((line, index) => (
        <li key={index}>{line}</li>
      ))}
    </ul>
  );
  return (
    <Modal
      open
      title={`Attach ${countOf(dropped.length, "file")}`}
      width={600}
      okText="Attach"
      okButtonProps={{ disabled: !named.data || !choice?.files.length }}
      confirmLoading={attach.isPending}
      mask={{ closable: !attach.isPending }}
      footer={attach.isSuccess ? <Button onClick={onClose}>Close</Button> : undefined}
      onOk={() => choice && start(choice)}
      onCancel={onClose}
    >
      {attach.isSuccess ? (
        <Alert
          type="warning"
          showIcon
          title="These files were left out"
          description={list(attach.data.refusals)}
        />
      ) : (
        <Loaded query={named} failure="Failed to read the dataset">
          {() => (
            <Flex vertical gap={12}>
              {matching.length === 0 &&
                Boolean(dataset?.row_count) &&
                "No column has the names of these files."}
              <Radio.Group
                vertical
                aria-label="Where the files go"
                disabled={attach.isPending}
                options={choices.map(({ label }, value) => ({ label, value }))}
                value={place}
                onChange={({ target }) => setPlace(Number(target.value))}
              />
              {choice && choice.notes.length > 0 && <Alert type="warning" title={list(choice.notes)} />}
              {attach.isPending && (
                <Progress
                  aria-label="Files sent"
                  percent={Math.floor((100 * sent) / attach.variables.files.length)}
                />
              )}
              {attach.error && <Alert type="error" showIcon title={attach.error.message} />}
            </Flex>
          )}
        </Loaded>
      )}
    </Modal>
  );
}
