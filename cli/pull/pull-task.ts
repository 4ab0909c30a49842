import { unzipSync } from "fflate";
import { datasetSchema } from "../../supabase/functions/_shared/contract/datasets/dataset.ts";
import { type TaskAnswer, taskSchema } from "../../supabase/functions/_shared/contract/tasks/task.ts";
import { toApiFormat } from "../../supabase/functions/_shared/contract/tasks/api-format.ts";
import type { VariantAnswer } from "../../supabase/functions/_shared/contract/tasks/variant.ts";
import { evaluatorSchema } from "../../supabase/functions/_shared/domain/evaluators/evaluator.ts";
import {
  DEFAULT_PARAMETERS,
  hasText,
  variantLabel,
} from "../../supabase/functions/_shared/domain/prompts/prompt.ts";
import { fileTypesOf } from "../../supabase/functions/_shared/domain/prompts/variable.ts";
import { DEFAULT_MAX_STEPS, toolsSchema } from "../../supabase/functions/_shared/domain/prompts/tool.ts";
import { type Client, connect } from "../eval/client.ts";
import type { EvaluationFile, PromptFields } from "../file/schema.ts";
import { FILE_TASK_DESCRIPTION } from "../file/task.ts";
import { evaluationFiles, writeNewFiles } from "../file/write.ts";

const DATASET = "rows.jsonl";
const PAGE = 1000;

function withoutDefaults<Fields extends object>(fields: Fields, defaults: object): Partial<Fields> {
  const isDefault = (key: string, value: unknown): boolean =>
    JSON.stringify(value ?? null) === JSON.stringify(Reflect.get(defaults, key) ?? null);
  return Object.fromEntries(
    Object.entries(fields).filter(([key, value]) => !isDefault(key, value)),
  ) as Partial<Fields>;
}

/** A variant that follows its task's response format gets that format as its own. */
function promptOf(
  {
    order,
    messages,
    provider,
    model,
    parameters,
    functions,
    tool_results,
    max_steps,
    outputSchema,
  }: VariantAnswer,
  task: TaskAnswer,
): PromptFields {
  const responseFormat = parameters.responseFormat ?? toApiFormat(task.responseFormat);
  const schema = (parameters.responseFormat && outputSchema) || task.responseSchema;
  const chosen = withoutDefaults(
    { ...parameters, responseFormat },
    { ...DEFAULT_PARAMETERS, responseFormat: "text" },
  );
  return {
    label: variantLabel(order),
    messages,
    provider,
    model,
    ...withoutDefaults(
      {
        parameters: chosen,
        functions: toolsSchema.parse(functions),
        tool_results,
        max_steps,
        output_schema: responseFormat === "structured" ? schema : undefined,
      },
      { parameters: {}, functions: [], tool_results: {}, max_steps: DEFAULT_MAX_STEPS },
    ),
  };
}

function evaluatorOf({
  id: _id,
  ...stored
}: TaskAnswer["kpis"][number]): EvaluationFile["evaluators"][number] {
  const { options, ...kpi } = evaluatorSchema.parse(stored);
  const own = kpi.type === "code" ? { function: String(options.function) } : { options };
  return withoutDefaults({ ...kpi, ...own }, evaluatorSchema.omit({ name: true }).parse({}));
}

async function ownDatasetOf(api: Client, taskId: string, offset = 0): Promise<string> {
  const page = datasetSchema.array().parse(await api("GET", `/datasets?limit=${PAGE}&offset=${offset}`));
  if (page.length === 0) throw new Error("The task has no dataset.");
  return page.find(({ task_id }) => task_id === taskId)?.id ?? ownDatasetOf(api, taskId, offset + PAGE);
}

export async function pullTask(id: string, flags: { out: string; force?: boolean }): Promise<void> {
  const api = connect();
  const task = taskSchema.parse(await api("GET", `/tasks/${id}`));
  const datasetId = task.selectedDatasetId ?? (await ownDatasetOf(api, task.id));
  const variables = fileTypesOf(task.variables);
  const path = `/datasets/${datasetId}/export?format=jsonl${variables ? "&files=true" : ""}`;
  const exported = (await api("GET", path, undefined, { isFile: true })) as Uint8Array;
  const data = variables ? unzipSync(exported) : { [DATASET]: exported };
  const prompts = task.promptVariants.filter(hasText).map((variant) => promptOf(variant, task));
  const lacking =
    prompts.length === 0
      ? "prompts"
      : task.kpis.length === 0
        ? "evaluators"
        : data[DATASET].length === 0
          ? "samples"
          : undefined;
  if (lacking && task.description === FILE_TASK_DESCRIPTION)
    throw new Error(
      `The task "${task.name}" holds the runs of an evaluation file, and its prompts and rows are in that file.`,
    );
  if (lacking)
    throw new Error(`The task "${task.name}" has no ${lacking}, and an evaluation file needs some.`);
  const written = {
    name: task.name,
    task: task.id,
    dataset: DATASET,
    variables,
    prompts,
    evaluators: task.kpis.map(evaluatorOf),
  };
  await writeNewFiles(flags.out, { ...evaluationFiles(written), ...data }, flags);
}
