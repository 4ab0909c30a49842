import type { Locator, Page } from "@playwright/test";
import { button } from "./world.ts";

export interface Dialog {
  /** Under web/src. A file with two dialogs is listed twice. */
  file: string;
  /** Leads to the opener, once. */
  before?: (page: Page) => Promise<unknown>;
  /** A button's name, or the control. */
  opener: string | ((page: Page) => Locator);
  /** The label of a field to type in, and what to type if not a word. */
  field?: string;
  text?: string;
  /** Brings the field on screen, the first time. */
  reveal?: (dialog: Locator) => Promise<unknown>;
}

const tab = (name) => (page) => page.getByRole("tab", { name, exact: true }).click();
const inCard = (name) => (page) => button(page.getByRole("region", { name: "Prompt A" }), name);
const inMain = (name) => (page) => page.getByRole("main").getByRole("button", { name }).first();

/** By the page that opens them, in the order of the visit. */
export const DIALOGS: Record<string, Dialog[]> = {
  "/tasks": [
    { file: "features/tasks/create-task-button.tsx", opener: "Create New Task", field: "Name" },
    { file: "features/tasks/example-list.tsx", opener: "Examples" },
    { file: "ui/dialogs/use-confirm-delete.ts", opener: "Delete" },
  ],
  "/tasks/:task": [
    { file: "features/tasks/detail/create-prompt-dialog.tsx", opener: "Create Prompt", field: "Content" },
    { file: "features/tasks/detail/variable-dialog.tsx", opener: "Add Variable", field: "Name" },
    {
      file: "ui/editors/schema/schema-editor.tsx",
      opener: "Edit Response Schema",
      reveal: (dialog) => dialog.getByText("Formatting (schema)").click(),
      field: "JSON Schema",
    },
  ],
  "/playground/:task": [
    { file: "features/tasks/choose-task-button.tsx", opener: "Choose task" },
    { file: "features/playground/variant-chooser.tsx", opener: "4 of 5 prompts" },
    {
      file: "features/playground/dialogs/parameters-dialog.tsx",
      opener: inCard("Params"),
      field: "Seed",
      text: "42",
    },
    {
      file: "features/playground/dialogs/tools-dialog.tsx",
      opener: inCard("Tools"),
      reveal: (dialog) => button(dialog, "Add Tool").click(),
      field: "Name",
    },
    { file: "features/playground/dialogs/history-dialog.tsx", opener: inCard("History") },
    { file: "features/playground/tool-calls.tsx", opener: "Add tool call", field: "Arguments" },
    { file: "features/serving/save-variant-button.tsx", opener: inCard("Save"), field: "Why this one?" },
    { file: "features/serving/load-button.tsx", opener: inCard("Load") },
    { file: "features/assistant/chat-drawer.tsx", opener: "Generate with AI", field: "Description" },
    { file: "features/datasets/dataset-picker.tsx", before: tab("Dataset"), opener: "Select Dataset" },
    { file: "features/datasets/add-row.tsx", opener: "Add Sample", field: "question" },
    { file: "features/datasets/import/source-dialog.tsx", opener: "Import", field: "Rows to import" },
    {
      file: "features/datasets/import/preview-dialog.tsx",
      async before(page) {
        await button(page, "Import").click();
        await page.getByLabel("Rows to import").fill("question,label\nIs it red?,order");
      },
      opener: "Preview",
    },
    {
      file: "features/evaluators/evaluator-dialog.tsx",
      before: tab("Evaluators"),
      opener: "Add KPI",
      field: "Goal",
    },
    {
      file: "features/runs/history/run-picker.tsx",
      before: tab("Evaluation Sessions"),
      opener: inMain("Select Evaluation Session"),
    },
    { file: "features/runs/outputs/score-details.tsx", opener: "Score Details" },
  ],
  "/test-results/:run": [
    {
      file: "features/runs/verdict/method-dialog.tsx",
      opener: (page) => page.getByRole("region", { name: "Verdict" }).getByRole("button").first(),
    },
    { file: "features/serving/save-config-button.tsx", opener: "Save", field: "Prompt name" },
    { file: "features/runs/results/manual-row.tsx", opener: "Manually Evaluate a Sample", field: "question" },
    { file: "features/runs/results/row-details.tsx", opener: "Details", field: "Comments" },
    {
      file: "features/runs/classifier/cell-drawer.tsx",
      before: tab("Classifier"),
      opener: (page) => page.getByRole("tabpanel").locator("td button").first(),
    },
    { file: "features/runs/grading/grading-dialog.tsx", before: tab("Judge Check"), opener: "Grade outputs" },
  ],
  "/test-results/:pausedRun": [
    { file: "features/runs/progress/raise-cap-dialog.tsx", opener: "Resume", field: "Cost cap", text: "3" },
  ],
  "/saved-prompts?savedPromptId=:saved": [
    { file: "features/serving/overview.tsx", opener: "Rename", field: "Prompt name" },
    {
      file: "features/runs/replacement/replacement-dialog.tsx",
      opener: "Find a cheaper model",
      field: "Cost cap",
      text: "3",
    },
    {
      file: "features/serving/add-calls-dialog.tsx",
      before: (page) => page.getByRole("row", { name: "Is it late?" }).getByRole("checkbox").check(),
      opener: "Add to dataset",
      field: "Column for the output",
    },
  ],
  "/apikeys": [
    { file: "features/accounts/keys/add-server-dialog.tsx", opener: "Add compatible server", field: "Name" },
    { file: "features/accounts/keys/token-dialogs.tsx", opener: "New token", field: "Name" },
    { file: "features/accounts/keys/token-dialogs.tsx", opener: "Edit", field: "Name" },
    {
      file: "features/accounts/keys/token-dialogs.tsx",
      async before(page) {
        await button(page, "New token").click();
        await page.getByRole("dialog").getByLabel("Name").fill("Shown once");
      },
      opener: "Create token",
    },
  ],
  "/invite": [
    {
      file: "features/admin/model-dialog.tsx",
      before: tab("Admin Actions"),
      opener: "Add Model",
      field: "Model ID",
    },
    {
      file: "features/admin/user-limits-dialog.tsx",
      opener: "Edit limits",
      field: "Custom monthly limit",
      text: "3",
    },
  ],
};
