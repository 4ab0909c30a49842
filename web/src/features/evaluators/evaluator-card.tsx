import { CopyOutlined, DeleteOutlined, EditOutlined } from "@ant-design/icons";
import type { OptionField } from "@domain/evaluators/checks/check.ts";
import { formatPercent } from "@domain/format.ts";
import { Tag } from "antd";
import type { ReactNode } from "react";
import type { Evaluator } from "@/data/evaluators/queries.ts";
import { useModels } from "@/data/models/queries.ts";
import { EditorsOnly } from "@/ui/controls/editing.tsx";
import { IconButton } from "@/ui/controls/icon-button.tsx";
import { LongText } from "@/ui/text/long-text.tsx";
import { checkOf, kindOf, optionText } from "./evaluator-kinds.ts";
import styles from "./evaluators.module.css";
import { asksModel, isPairwise } from "@domain/evaluators/evaluator.ts";

interface Props {
  evaluator: Evaluator;
  /** The sum of the task's weights. */
  totalWeight: number;
  isRemoving: boolean;
  isCopying: boolean;
  onEdit: () => void;
  /** Absent when the task has no room for another. */
  onDuplicate: (() => void) | undefined;
  /** Absent for the last one, which must stay. */
  onRemove: (() => void) | undefined;
}

function isText({ input }: OptionField): boolean {
  return input === "line" || input === "code";
}

function describe(field: OptionField, value: unknown): string {
  if (field.input === "flag") return field.label;
  const text = optionText(value);
  return `${field.label}: ${field.input === "choice" ? (field.choices[text] ?? text) : text}`;
}

export function EvaluatorCard(props: Props): ReactNode {
  const { evaluator, totalWeight, isRemoving, isCopying, onEdit, onDuplicate, onRemove } = props;
  const defaultModel = useModels().models?.find((model) => model.default);
  const { type, options } = checkOf(evaluator);
  const kind = kindOf(type);
  const isKnown = type === evaluator.type;
  const set = Object.entries(kind.fields)
    .map(([name, field]) => ({ name, ...field }))
    .filter(({ name }) => options[name] === 0 || Boolean(options[name]));

  return (
    <li aria-label={evaluator.name}>
      <header>
        <h2>{evaluator.name}</h2>
        <EditorsOnly>
          {type !== "code" && <IconButton label="Edit" icon={<EditOutlined />} onClick={onEdit} />}
          <IconButton
            label="Duplicate"
            icon={<CopyOutlined />}
            disabled={!onDuplicate}
            loading={isCopying}
            onClick={onDuplicate}
          />
          {onRemove && (
            <IconButton label="Remove" icon={<DeleteOutlined />} disabled={isRemoving} onClick={onRemove} />
          )}
        </EditorsOnly>
      </header>
      <LongText
        prose
        text={isKnown ? evaluator.goal || kind.hint : "Runs are refused until you choose another type."}
      />
      <div className={styles.instructions}>
        {evaluator.instructions && <LongText prose text={evaluator.instructions} />}
        {set.filter(isText).map(({ name }) => (
          <LongText key={name} text={optionText(options[name])} />
        ))}
      </div>
      <footer>
        {!isKnown ? (
          <Tag color="red">Unknown type: {evaluator.type}</Tag>
        ) : asksModel(type) ? (
          <Tag color="purple">
            {type === "judge" ? "Judge" : kind.label}:{" "}
            {evaluator.model ?? defaultModel?.id ?? "default model"}
          </Tag>
        ) : (
          <Tag color="blue">{kind.label} · free</Tag>
        )}
        {evaluator.expected_column && <Tag>Expected answer: {evaluator.expected_column}</Tag>}
        {set
          .filter((field) => !isText(field))
          .map((field) => (
            <Tag key={field.name}>{describe(field, options[field.name])}</Tag>
          ))}
      </footer>
      <small>
        {isPairwise(evaluator)
          ? "Two model calls for each pair · no part of the score"
          : `Weight ${evaluator.weight} (${Math.round((100 * evaluator.weight) / totalWeight)}% of the score) · passes at ${formatPercent(evaluator.pass_threshold)}`}
      </small>
    </li>
  );
}
