import type { Locator } from "@playwright/test";
import { png } from "../../support/attachments.ts";
import {
  button,
  chooseFile,
  inCard,
  menuItem,
  press,
  tickCall,
  typeInDialog,
  type Finder,
  type Step,
} from "./steps.ts";
import type { Entry } from "./sweep.ts";

export interface Dialog extends Entry {
  /** Under web/src. A file with two dialogs is listed twice. */
  file: string;
  /** The button whose menu holds the opener. */
  menu?: string;
  /** A button's name, or the control. */
  opener: string | Finder;
  /** Opens it in place of a click on the opener. */
  openBy?: Step;
  /** The label of a field to type in, and what to type if not a word. */
  field?: string;
  text?: string;
  /** Brings the field on screen, if it is not. */
  reveal?: (dialog: Locator) => Promise<unknown>;
}

const showOverview = (dialog: Locator) => dialog.getByRole("tab", { name: "Overview" }).click();

const COLUMN_MENU = "Actions for the column label";

/** By the address of the page that opens them. */
export const DIALOGS: Record<string, Dialog[]> = {
  "/tasks": [
    { file: "features/tasks/create-task-button.tsx", opener: "Create New Task", field: "Name" },
    { file: "features/tasks/example-list.tsx", opener: "Examples" },
    { file: "features/tasks/import/import-suite-dialog.tsx", opener: "Import a suite" },
  ],
  "/tasks/:task": [
    { file: "features/tasks/delete-task-dialog.tsx", opener: "Delete" },
    { file: "features/workspaces/move-task-button.tsx", opener: "Move to another workspace" },
    { file: "features/tasks/detail/create-prompt-dialog.tsx", opener: "Create Prompt", field: "Content" },
    { file: "features/tasks/detail/variable-dialog.tsx", opener: "Add Variable", field: "Name" },
    {
      file: "ui/editors/schema/schema-editor.tsx",
      opener: "Edit Response Schema",
      reveal: (dialog) => dialog.getByText("Formatting (schema)").click(),
      field: "JSON Schema",
    },
  ],
  "/playground/:crowdedTask": [
    { file: "features/playground/variant-chooser.tsx", opener: "4 of 5 prompts" },
    { file: "features/playground/tool-calls.tsx", opener: "Add tool call", field: "Arguments" },
  ],
  "/playground/:bareTask": [
    {
      file: "features/datasets/dataset-users.tsx",
      before: [press("New dataset")],
      menu: "Dataset actions",
      opener: menuItem("Delete"),
    },
  ],
  "/playground/:task": [
    { file: "features/tasks/choose-task-button.tsx", opener: "Choose task" },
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
    { file: "features/serving/save-variant-button.tsx", opener: inCard("Save"), field: "Why this one?" },
    { file: "features/serving/load-button.tsx", opener: inCard("Load") },
    { file: "features/assistant/chat-drawer.tsx", opener: "Generate with AI", field: "Description" },
    { file: "features/datasets/dataset-picker.tsx", opener: "Select Dataset" },
    { file: "features/datasets/add-row.tsx", opener: "Add Sample", field: "question" },
    {
      file: "features/datasets/columns/column-dialogs.tsx",
      menu: COLUMN_MENU,
      opener: menuItem("Rename"),
      field: "Name",
    },
    { file: "features/datasets/columns/column-dialogs.tsx", menu: COLUMN_MENU, opener: menuItem("Delete") },
    { file: "features/datasets/import/source-dialog.tsx", opener: "Import", field: "Rows to import" },
    {
      file: "features/datasets/import/preview-dialog.tsx",
      before: [
        press("Import"),
        typeInDialog("Rows to import", '[{"question": "Is it red?", "label": "order"}]'),
      ],
      opener: "Preview",
    },
  ],
  "/playground/:pictureTask": [
    { file: "ui/values/file-viewer.tsx", opener: "Open grey.png" },
    {
      file: "features/datasets/import/attach-dialog.tsx",
      menu: "Import",
      opener: "Choose a file",
      openBy: chooseFile("new.png", png()),
    },
  ],
  "/playground/:task?tab=evaluators": [
    { file: "features/evaluators/evaluator-dialog.tsx", opener: "Add KPI", field: "Goal" },
  ],
  "/playground/:task?tab=evaluation": [
    {
      file: "features/runs/history/run-picker.tsx",
      opener: (page) => button(page, /^Select an Evaluation Session/),
    },
    { file: "features/runs/outputs/score-details.tsx", opener: "Score Details" },
  ],
  "/test-results/:run": [
    {
      file: "features/runs/verdict/method-dialog.tsx",
      opener: "How is this decided?",
    },
    { file: "features/serving/save-config-button.tsx", opener: "Save", field: "Prompt name" },
    { file: "features/runs/results/manual-row.tsx", opener: "Manually Evaluate a Sample", field: "question" },
    {
      file: "features/runs/results/row-details.tsx",
      opener: "Details",
      reveal: showOverview,
      field: "Comments",
    },
    { file: "features/runs/sharing/share-button.tsx", opener: "Share" },
  ],
  "/test-results/:run?tab=classifier": [
    {
      file: "features/runs/classifier/rows-drawer.tsx",
      opener: (page) => page.getByRole("table", { name: "Confusion matrix" }).getByRole("button").first(),
    },
  ],
  "/tasks/:rules": [
    {
      file: "features/assistant/optimizer/optimize-button.tsx",
      opener: "Optimise",
      field: "Most calls",
      text: "900",
    },
  ],
  "/test-results/:pairedRun": [{ file: "features/runs/grading/pair-dialog.tsx", opener: "Grade pairs" }],
  "/test-results/:run?tab=judge": [
    { file: "features/runs/grading/grading-dialog.tsx", opener: "Grade outputs" },
    { file: "features/runs/grading/ask-colleague.tsx", opener: "Ask a colleague" },
  ],
  "/test-results/:pausedRun": [
    { file: "features/runs/progress/raise-cap-dialog.tsx", opener: "Resume", field: "Cost cap", text: "3" },
  ],
  "/saved-prompts?savedPromptId=:saved": [
    { file: "features/serving/monitor-dialog.tsx", opener: "Set up monitoring", field: "Webhook" },
    { file: "features/serving/experiment-dialog.tsx", opener: "Start an experiment" },
    { file: "features/serving/overview.tsx", opener: "Rename", field: "Prompt name" },
    {
      file: "features/runs/replacement/replacement-dialog.tsx",
      opener: "Find a cheaper model",
      field: "Cost cap",
      text: "3",
    },
    {
      file: "features/serving/add-calls-dialog.tsx",
      before: [tickCall],
      opener: "Add to dataset",
      field: "Column for the output",
    },
  ],
  "/apikeys": [
    { file: "ui/dialogs/use-confirm-delete.ts", opener: "Revoke" },
    { file: "features/accounts/keys/add-server-dialog.tsx", opener: "Add compatible server", field: "Name" },
    { file: "features/accounts/keys/token-dialogs.tsx", opener: "New token", field: "Name" },
    { file: "features/accounts/keys/token-dialogs.tsx", opener: "Edit", field: "Name" },
    {
      file: "features/accounts/keys/token-dialogs.tsx",
      before: [press("New token"), typeInDialog("Name", "Shown once")],
      opener: "Create token",
    },
  ],
  "/invite?tab=actions": [
    { file: "features/admin/model-dialog.tsx", opener: "Add Model", field: "Model ID" },
    {
      file: "features/admin/user-limits-dialog.tsx",
      opener: "Edit limits",
      field: "Custom monthly limit",
      text: "3",
    },
  ],
  "/workspaces/:team": [
    {
      file: "features/workspaces/create-workspace-dialog.tsx",
      menu: "Workspace: Support",
      opener: menuItem("New team workspace"),
      field: "Name",
    },
    {
      file: "features/workspaces/leaving.tsx",
      opener: "Delete workspace",
      field: "Type the workspace's name",
    },
    { file: "features/workspaces/invite-dialog.tsx", opener: "Invite", field: "Email" },
    {
      file: "features/workspaces/invite-dialog.tsx",
      before: [press("Invite"), typeInDialog("Email", "new@example.test")],
      opener: "Send invitation",
    },
  ],
};
