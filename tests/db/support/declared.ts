/** What the sweep cannot learn from the catalogue. Whatever is not listed here is held to the strictest rule. */

export type Command = "insert" | "update" | "delete";

/** Tables whose rows belong to nobody, and who may read them. */
export const SHARED_TABLES: Record<string, "users" | "server"> = {
  "public.plans": "users",
  "public.models": "users",
  "public.model_prices": "users",
  "public.listed_prices": "server",
  "public.quoted_prices": "server",
  "public.examples": "users",
  "public.platform_settings": "server",
  "public.platform_spend": "server",
  "public.connection_slots": "server",
};

const EDITABLE: Command[] = ["insert", "update", "delete"];

/** The only direct writes that users may make, even to their own rows. */
export const USER_WRITES: Record<string, Command[]> = {
  "public.tasks": EDITABLE,
  "public.variants": EDITABLE,
  "public.evaluators": EDITABLE,
  "public.datasets": EDITABLE,
  "public.dataset_rows": EDITABLE,
  "public.runs": ["delete"],
  "public.wizards": ["delete"],
  "public.saved_prompts": ["update", "delete"],
};

/** Rows outside a workspace that a user's action may add, and never change or remove, with the values that they must have. */
export const USER_RECORDS: Record<string, Record<string, unknown>> = {
  "public.activity": {},
  "public.upgrade_requests": { status: "pending" },
};

/** The functions that may delete their caller's results and scores. */
export const RESULT_REMOVERS = [
  "public.delete_run",
  "public.delete_run_row",
  "public.delete_result",
  "public.delete_workspace",
];

/** The columns of a result that a function may change. */
export const RESULT_EDITORS: Record<string, string[]> = {
  "public.comment_result": ["comments", "commented_by", "updated_at"],
  "public.move_task": ["workspace_id"],
  // The weighted mean follows the evaluators' weights. The scores themselves stay as they were given.
  "public.rescore_run": ["score", "updated_at"],
  "public.undo_rescore": ["score", "updated_at"],
};

/** The functions that may change a workspace or who is in it. */
export const MEMBERSHIP_EDITORS = [
  "public.accept_invitation",
  "public.create_workspace",
  "public.delete_workspace",
  "public.remove_member",
  "public.rename_workspace",
  "public.set_member_role",
];

/** The functions that refuse an editor. Every other one must serve them. */
export const FOR_OWNERS = [
  "public.delete_workspace",
  "public.invite_member",
  "public.list_invitations",
  "public.move_task",
  "public.preview_move",
  "public.remove_member",
  "public.rename_workspace",
  "public.revoke_invitation",
  "public.set_member_role",
];

/** The tables whose rows in a team only its owners may change. */
export const OWNERS_TABLES = [
  "public.api_tokens",
  "public.invitations",
  "public.provider_connections",
  "public.workspace_members",
  "public.workspaces",
];

/** All that a reviewer may change: by which function, and in which tables. */
export const REVIEWER_CHANGES: Record<string, string[]> = {
  "public.set_grade": ["public.grades"],
  "public.set_pair_grade": ["public.pair_grades"],
  "public.comment_result": ["public.results", "public.imported_results"],
};

/** The column of each table that holds a secret, and the members who must never see it. */
export const SECRETS = [
  { table: "public.provider_connections", column: "encrypted_key", from: ["owner", "editor", "reviewer"] },
  { table: "public.api_tokens", column: "token_hash", from: ["owner", "editor", "reviewer"] },
  { table: "public.invitations", column: "token", from: ["editor", "reviewer"] },
  { table: "public.run_shares", column: "token", from: ["reviewer"] },
];

const MODEL = { provider: "openai", model: "gpt-4.1-mini", parameters: { maxTokens: 64 } };

/** The argument of `create_run`: one prompt, judged by one evaluator. */
export function runRequest(
  ids: { task_id: string; dataset_id: string; variant_id: string },
  content: string,
) {
  const { variant_id, ...parents } = ids;
  const messages = [{ id: "first", role: "user", content }];
  const format = { tools: [], response_format: "text", response_schema: "" };
  const rubric = { name: "Quality", goal: content, instructions: "", type: "judge" };
  return {
    ...parents,
    name: content,
    description: "",
    repeats: 1,
    prompts: [{ ...MODEL, ...format, label: "A", variant_id, messages }],
    configs: [{ ...MODEL, label: "A", prompt: 0 }],
    evaluators: [{ ...MODEL, ...rubric, weight: 1, pass_threshold: 0.6 }],
  };
}

export function optimizationRequest({ task_id, dataset_id }, content: string) {
  const p_plan = {
    note: content,
    seed: 0,
    prompt: { variables: ["text"] },
    rows: { train: 1, validation: 1, test: 1 },
  };
  const p_evaluators = [
    { name: content, goal: "", instructions: "", type: "json", weight: 1, pass_threshold: 1 },
  ];
  return { p_task: task_id, p_dataset: dataset_id, p_plan, p_evaluators, p_max_calls: 10 };
}

/** The last argument of `create_improvement`. */
export function rewrite(content: string) {
  return { messages: [{ role: "user", content }], note: content, cases: 1, simulated: false };
}

/** Each user leaves this import staged, and never publishes it. */
export const STAGED_IMPORT = { p_import: "00000000-0000-4000-8000-000000000001", p_dataset: "<datasets>" };

const RUN = runRequest({ task_id: "<tasks>", dataset_id: "<datasets>", variant_id: "<variants>" }, "Hello");

const MOVES = ["<personal_workspace>", "<workspaces>"].map((p_workspace) => ({
  p_task: "<tasks>",
  p_workspace,
}));

const firstPage = (scope: object) => ({ p_limit: 20, p_offset: 0, ...scope });

/**
 * Arguments for the functions that refuse the ones made from their signature.
 * `<tasks>` stands for each id of that table in turn.
 */
export const SAMPLE_ARGUMENTS: Record<string, Array<Record<string, unknown>>> = {
  "public.accept_invitation": [{ p_token: "<invitation_token>" }],
  "public.create_workspace": [{ p_name: "New" }, { p_name: "New", p_id: "<workspaces>" }],
  "public.invite_member": [{ p_workspace: "<workspaces>", p_email: "new@example.test", p_role: "owner" }],
  "public.set_member_role": ["<colleague>", "<users>"].map((p_user) => ({
    p_workspace: "<workspaces>",
    p_user,
    p_role: "owner",
  })),
  "public.remove_member": ["<colleague>", "<users>"].map((p_user) => ({
    p_workspace: "<workspaces>",
    p_user,
  })),
  "public.preview_move": MOVES,
  "public.move_task": MOVES,
  "public.comment_result": ["<results>", "<imported_results>"].map((p_result) => ({
    p_result,
    p_comments: "Look",
  })),
  "public.create_task": [
    { p_fields: { name: "New", selected_variant: null } },
    { p_fields: { id: "<tasks>", name: "New" } },
  ],
  "public.update_task": [
    { p_task: "<tasks>", p_changes: { evaluators: [{ id: "<evaluators>", name: "Tone" }] } },
    { p_task: "<tasks>", p_changes: { selected_variant: "<variants>" } },
  ],
  "public.save_variant": [
    { p_task: "<tasks>", p_variant: "<variants>", p_changes: { ...MODEL, name: "Saved" } },
  ],
  "public.add_samples": [
    { p_dataset: "<datasets>", p_columns: ["added"], p_rows: [{ variable_values: { added: "text" } }] },
  ],
  "public.delete_column": [{ p_dataset: "<datasets>", p_name: "text" }],
  "public.attach_files": [
    { p_dataset: "<datasets>", p_column: "text", p_refs: { "a sample that the provider refuses": "ref" } },
  ],
  "public.first_cells": [{ p_dataset: "<datasets>" }, { p_run: "<runs>" }].map((source) => ({
    p_columns: ["text", "marker"],
    p_limit: 5,
    ...source,
  })),
  "private.file_types": [{ p_variables: [] }],
  "public.apply_rename": [
    { datasets: [{ id: "<datasets>", from: "text" }] },
    { variants: [{ id: "<variants>", revision: 2, messages: [] }] },
  ].map((entries) => ({ p_plan: { to: "renamed", ...entries } })),
  "public.copy_example": [{ p_example: "ticket-triage", p_provider: MODEL.provider, p_model: MODEL.model }],
  "public.stage_import": [{ ...STAGED_IMPORT, p_start: 1, p_rows: [{ text: "text" }] }],
  "public.stage_copy": [{ p_dataset: "<datasets>", p_copy: null, p_start: 0, p_after: 0 }],
  "public.discard_import": [STAGED_IMPORT],
  "public.publish_import": [{ ...STAGED_IMPORT, p_count: 1, p_columns: ["text"], p_replace: false }],
  "public.add_run_row": [
    { p_run: "<runs>", p_values: { text: "added" }, p_id: null },
    { p_run: "<runs>", p_values: { text: "added" }, p_id: "<run_rows>" },
  ],
  "public.add_and_evaluate_row": [{ p_run: "<runs>", p_values: { text: "added" }, p_id: null }],
  "public.set_sample_values": [
    { p_sample: "<dataset_rows>", p_values: { text: "changed" }, p_seen: ["text"] },
  ],
  "public.update_run_row": [{ p_row: "<run_rows>", p_values: { text: "changed" } }],
  "public.import_result": [{ p_row: "<run_rows>", p_config: "<run_configs>", p_fields: { output: "text" } }],
  "public.run_results": ["all", "failed"].map((p_filter) => ({
    p_run: "<runs>",
    p_config: null,
    p_limit: 20,
    p_offset: 0,
    p_filter,
    p_search: "",
    p_sort: "position",
  })),
  "public.find_run_rows": [
    { p_run: "<runs>", p_config: null, p_filter: "all", p_search: "", p_sort: "position" },
  ],
  "public.export_run_rows": [{ p_run: "<runs>", p_positions: [0], p_config: null }],
  "public.find_changed_rows": [{ p_config: "<run_configs>", p_baseline: "<run_configs>", p_better: false }],
  "public.describe_changed_rows": [
    { p_config: "<run_configs>", p_baseline: "<run_configs>", p_changes: [{ row_id: "<run_rows>" }] },
  ],
  "public.list_results": [{}, { p_run: "<runs>" }, { p_row: "<run_rows>" }, { p_result: "<results>" }].map(
    firstPage,
  ),
  "public.list_run_rows": [{}, { p_task: "<tasks>" }, { p_run: "<runs>" }, { p_row: "<run_rows>" }].map(
    firstPage,
  ),
  "public.rescore_run": [{ p_run: "<runs>", p_evaluators: RUN.evaluators }],
  "public.outputs_to_rescore": [{ p_run: "<runs>", p_evaluators: RUN.evaluators }],
  "private.rubric_of": [{ e: { type: "exact" } }],
  "private.is_assertion": [{ e: { type: "exact" } }],
  "public.code_batch": [
    { p_run: "<runs>", p_runner: "<users>", p_outcomes: [], p_held: [], p_take: 1, p_lease_seconds: 30 },
  ],
  "private.matched_rows": [{ p_run: "<runs>", p_other: "<other_runs>" }],
  "private.matching_columns": [{ p_run: "<runs>", p_other: "<other_runs>" }],
  "public.current_prices": [{ p_models: [MODEL] }],
  "public.price_calls": [{ p_calls: [{ ...MODEL, calls: 1, input: 1, output: 1 }] }],
  "public.save_prompt": [
    { id: "<saved_prompts>", make_live: true },
    { run_id: "<runs>" },
    { config_id: "<run_configs>" },
    { task_id: "<tasks>" },
  ].map((fields) => ({ p_saved: { title: "Saved", prompt: MODEL, ...fields } })),
  "private.replace_evaluators": [
    { task: { id: "<tasks>", workspace_id: "<workspaces>" }, evaluators: [{ name: "Tone" }] },
  ],
  "public.add_calls_to_dataset": [
    {
      p_saved: "<saved_prompts>",
      p_calls: ["<prompt_calls>"],
      p_dataset: "<datasets>",
      p_output_column: "output",
    },
  ],
  "public.create_improvement": [
    { p_run_config: "<run_configs>", p_run_rows: ["<run_rows>"], p_rewrite: rewrite("Hello") },
  ],
  "public.set_pair_grade": [
    {
      p_run_evaluator: "<run_evaluators>",
      p_first: "<results>",
      p_second: "<other_results>",
      p_winner: "first",
    },
  ],
  "public.slice_sums": [{ p_run: "<runs>", p_column: "text", p_baseline: null }],
  "public.preview_split": [{ p_task: "<tasks>", p_dataset: "<datasets>", p_columns: ["text"], p_seed: 0 }],
  "public.resume_optimization": [{ p_optimization: "<optimizations>", p_max_cost: null, p_max_calls: 20 }],
  "public.create_optimization": [
    optimizationRequest({ task_id: "<tasks>", dataset_id: "<datasets>" }, "Hello"),
  ],
  "public.set_monitor": [{ p_saved: "<saved_prompts>", p_monitor: { sample_rate: 0, kpis: [] } }],
  "public.start_experiment": [{ p_saved: "<saved_prompts>", p_versions: [1, 2], p_metric: "feedback" }],
  "public.list_prompt_calls": [firstPage({ p_saved: "<saved_prompts>", p_filter: {} })],
  "public.create_wizard": [{ p_prompt: "Sort tickets" }],
  "public.retry_wizard": [{ p_wizard: "<wizards>" }],
  "public.baseline_sums": [{ p_run: "<runs>", p_baseline: "<run_configs>" }],
  "public.create_run": [
    { p_run: RUN },
    { p_run: { ...RUN, id: "<runs>" } },
    { p_run: RUN, p_copy: "00000000-0000-4000-8000-000000000001" },
  ],
  "public.copy_run_rows": [{ p_copy: "<run_copies>" }],
};
