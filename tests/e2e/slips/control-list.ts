import type { Locator, Page } from "@playwright/test";
import { button } from "./world.ts";

export interface Control {
  /** The mutation in web/src/data that it calls. */
  hook: string;
  before?: (page: Page) => Promise<unknown>;
  /** A button's name, in the open dialog if there is one, or the control. */
  target: string | ((page: Page) => Locator);
  /** The method and path of the request that must be sent once. */
  sends: RegExp;
}

type Step = (page: Page) => Promise<unknown>;

const press = (name) => (page) => button(page, name).click();
const tab = (name) => (page) => page.getByRole("tab", { name, exact: true }).click();
const inCard = (name) => (page) => button(page.getByRole("region", { name: "Prompt A" }), name).click();
const type = (label, text) => (page) => page.getByRole("textbox", { name: label }).last().fill(text);
const close: Step = (page) => button(page.getByRole("dialog"), "Close").click();
const steps =
  (...all: Step[]): Step =>
  async (page) => {
    for (const step of all) await step(page);
  };

/** By the page that the visit starts from. */
export const CONTROLS: Record<string, Control[]> = {
  "/test-results/:run": [
    {
      hook: "useEvaluateRow",
      before: steps(
        press("Manually Evaluate a Sample"),
        type("question", "Is it red?"),
        type("label", "order"),
      ),
      target: "Evaluate",
      sends: /^POST .*add-sample-and-evaluate$/,
    },
    {
      hook: "useRunConfig",
      before: steps(tab("Run Prompt"), type("question", "Is it blue?")),
      target: "Run",
      sends: /^POST .*run-prompt$/,
    },
    {
      hook: "useSetGrade",
      before: steps(tab("Judge Check"), press("Grade outputs")),
      target: (page) => page.getByRole("dialog").getByRole("button", { name: "Pass" }),
      sends: /set_grade$/,
    },
    {
      hook: "useImprove",
      before: steps(close, tab("Improve")),
      target: "Improve from failures",
      sends: /^POST .*improve$/,
    },
    { hook: "useRunCommand", before: press("Re-score"), target: "Score again", sends: /^POST .*rescore$/ },
    { hook: "useSavePrompt", before: press("Save"), target: "Save", sends: /^POST .*prompts\/saved$/ },
  ],
  "/saved-prompts?savedPromptId=:saved": [
    {
      hook: "useRunSavedPrompt",
      before: type("question", "Is it green?"),
      target: "Run",
      sends: /^POST .*\/run$/,
    },
    {
      hook: "useAddCallsToDataset",
      before: steps(
        (page) => page.getByRole("row", { name: "Is it late?" }).getByRole("checkbox").check(),
        press("Add to dataset"),
      ),
      target: "Add",
      sends: /^POST .*add-to-dataset$/,
    },
  ],
  "/evaluation?task=:task": [
    { hook: "useCreateRun", target: "Create Evaluation Session", sends: /^POST .*evaluation-sessions$/ },
    { hook: "useRunCommand", target: "Start", sends: /^POST .*\/(start|cancel)$/ },
    { hook: "useAddAlternative", target: "Generate Alternative Prompt", sends: /generate_prompt$/ },
  ],
  "/playground/:task": [
    {
      hook: "useStartNewRun",
      target: (page) => page.getByRole("button", { name: "Run All" }),
      sends: /^POST .*evaluation-sessions$/,
    },
    { hook: "useCreateVariant", target: "Add variant", sends: /^POST .*variants$/ },
    { hook: "useSavePrompt", before: inCard("Save"), target: "Save", sends: /^POST .*prompts\/saved$/ },
    {
      hook: "useGeneratePrompt",
      before: press("Generate with AI"),
      target: "Generate",
      sends: /generate_prompt$/,
    },
    { hook: "useAdoptPrompt", target: "Add as New Variant", sends: /save_variant$/ },
    {
      hook: "useGenerateSchema",
      before: steps(inCard("Response format"), (page) => page.getByText("Formatting (schema)").click()),
      target: "Generate with AI",
      sends: /generate_\w*schema$/,
    },
    {
      hook: "useGenerateGoals",
      before: steps(close, tab("Evaluators")),
      target: "Generate Goals",
      sends: /generate_goals$/,
    },
    {
      hook: "useSaveEvaluator",
      before: steps(press("Add KPI"), type("Name", "Tone"), type("Goal", "Is it kind?")),
      target: "Save",
      sends: /^POST .*evaluators$/,
    },
    {
      hook: "useGenerateSamples",
      before: steps(tab("Dataset"), press("Generate Data")),
      target: "Generate",
      sends: /generate_samples$/,
    },
    {
      hook: "useAddGeneratedRows",
      target: (page) => page.getByRole("button", { name: /^Add \d+ samples? to dataset/ }),
      sends: /^POST .*dataset_rows$/,
    },
    {
      hook: "useAddRow",
      before: steps(press("Add Sample"), (page) =>
        page.getByRole("dialog").getByLabel("question").fill("Is it new?"),
      ),
      target: "Add Sample",
      sends: /^POST .*dataset_rows$/,
    },
    {
      hook: "useImportTable",
      before: steps(
        press("Import"),
        type("Rows to import", "question,label\nIs it old?,order"),
        press("Preview"),
      ),
      target: (page) => button(page, "Import 1 sample"),
      sends: /publish_import$/,
    },
    {
      hook: "useDuplicateDataset",
      before: press("Dataset actions"),
      target: (page) => page.getByRole("menuitem", { name: "Duplicate" }),
      sends: /duplicate_dataset$/,
    },
    { hook: "useCreateDataset", target: "New dataset", sends: /^POST .*datasets$/ },
  ],
  "/tasks/:task": [
    {
      hook: "useCreatePrompt",
      before: steps(press("Create Prompt"), type("Name", "Terse"), type("Content", "Tersely: {question}")),
      target: "Create Prompt",
      sends: /save_variant$/,
    },
  ],
  "/tasks": [
    {
      hook: "useCopyExample",
      before: press("Examples"),
      target: (page) => page.getByRole("button", { name: "Use this example" }).first(),
      sends: /copy_example$/,
    },
    {
      hook: "useCreateTask",
      before: steps(
        (page) => page.getByRole("link", { name: "AI Tasks" }).first().click(),
        press("Create New Task"),
        (page) => page.getByRole("dialog").getByLabel("Name").fill("Second task"),
      ),
      target: "Create Task",
      sends: /^POST .*\/tasks$/,
    },
    {
      hook: "useRunOnce",
      before: steps(
        type("Message 1", "Say hello."),
        press("Select Dataset"),
        press("Use no dataset"),
        type("input", "Hi"),
      ),
      target: (page) => page.getByRole("button", { name: "Run All" }),
      sends: /^POST .*run-prompt$/,
    },
  ],
  "/apikeys": [
    {
      hook: "useCreateToken",
      before: steps(press("New token"), type("Name", "Weekly")),
      target: "Create token",
      sends: /^POST .*api-keys$/,
    },
    {
      hook: "useRefreshPlatformToken",
      before: steps(press("Done"), press("Refresh")),
      target: "Refresh token",
      sends: /platform\/refresh$/,
    },
  ],
  "/account": [
    {
      hook: "useRequestUpgrade",
      target: (page) => page.getByRole("button", { name: "Upgrade" }),
      sends: /^POST .*upgrade$/,
    },
  ],
  "/invite": [
    {
      hook: "useInviteUser",
      before: steps(tab("Admin Actions"), type("Email to invite", `${crypto.randomUUID()}@example.test`)),
      target: "Send Invite",
      sends: /admin\/invite$/,
    },
    { hook: "useDecideUpgrade", target: "Decline", sends: /^POST .*upgrade-requests/ },
  ],
  "/create-with-ai": [
    {
      hook: "useStartWizard",
      before: type("Prompt or description", "Sort tickets: {ticket}"),
      target: "Create Task",
      sends: /^POST .*wizards$/,
    },
  ],
};

/** The other mutations, by the reason why doing one twice is the same as doing it once. */
export const NOT_SWEPT: Record<string, string[]> = {
  "sets a value under a given id or name": [
    "useChangeSettings",
    "useCommentResult",
    "useEditPromptText",
    "useRenameDataset",
    "useRestoreVersion",
    "useSaveConnection",
    "useSaveModel",
    "useSelectForDeployment",
    "useSetAccountTerms",
    "useUpdateSavedPrompt",
    "useUpdateTask",
    "useUpdateToken",
  ],
  "removes one given thing": [
    "useDeleteDataset",
    "useDeleteEvaluator",
    "useDeleteRow",
    "useDeleteRun",
    "useDeleteSavedPrompt",
    "useDeleteTask",
    "useDeleteUser",
    "useDeleteVariant",
    "useDiscardWizard",
    "useRemoveConnection",
    "useRemoveModel",
    "useRevokeToken",
  ],
  "only reads": ["useExportChangedRows", "useExportDataset", "useExportRun", "useTestConnection"],
  "repeats only the steps that are still missing": ["useRetryWizard"],
  "signs one account in or out": [
    "useGoogleSignIn",
    "useLogIn",
    "useLogOut",
    "useRequestReset",
    "useSetPassword",
    "useSignUp",
  ],
};
