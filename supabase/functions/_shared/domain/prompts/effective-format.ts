/** As a task or a variant stores it. A null format follows the task. */
export interface StoredFormat {
  response_format: string | null;
  response_schema: string;
}

/** The format that a run of this variant would use. `private.current_prompt` is the same rule in SQL. */
export function effectiveFormat(variant: StoredFormat, task: StoredFormat): StoredFormat {
  const { response_format, response_schema } = variant.response_format === null ? task : variant;
  const schema = response_schema || task.response_schema;
  return { response_format, response_schema: response_format === "schema" ? schema : "" };
}
