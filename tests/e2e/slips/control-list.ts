import { png } from "../../support/attachments.ts";
import {
  button,
  chooseCandidate,
  chooseFile,
  inCard,
  menuItem,
  press,
  tickCall,
  type,
  typeInDialog,
  type Finder,
} from "./steps.ts";
import type { Entry } from "./sweep.ts";

export interface Control extends Entry {
  /** The function in web/src/data that it calls. */
  hook: string;
  /** A button's name, in the open dialog if there is one, or the control. */
  target: string | RegExp | Finder;
  /** The method and path of the request that must be sent once. */
  sends: RegExp;
}

const NEW_RUN = /^POST .*evaluation-sessions$/;
const NEW_ROWS = /add_samples$/;
const NEW_SAVED_PROMPT = /^POST .*prompts\/saved$/;

/** By the address that the visit starts from. */
export const CONTROLS: Record<string, Control[]> = {
  "/test-results/:run?tab=run": [
    { hook: "useRunConfig", before: [type("question", "Is it blue?")], target: "Run", sends: /run-prompt$/ },
  ],
  "/test-results/:run?tab=judge": [
    { hook: "saveGrade", before: [press("Grade outputs")], target: "Fail", sends: /set_grade$/ },
    { hook: "useProposeRubric", target: "Improve the judge", sends: /improve-judge$/ },
    {
      hook: "saveGrade",
      before: [press("Show 1 disagreement")],
      target: "Change my grade to pass",
      sends: /set_grade$/,
    },
  ],
  "/tasks/:rules": [
    {
      hook: "useStartOptimization",
      before: [press("Optimise")],
      target: "Start",
      sends: /^POST .*optimizations$/,
    },
  ],
  "/test-results/:run?tab=improve": [
    { hook: "useImprove", target: "Improve from failures", sends: /^POST .*improve$/ },
  ],
  "/test-results/:run": [
    {
      hook: "useEvaluateRow",
      before: [
        press("Manually Evaluate a Sample"),
        typeInDialog("question", "Is it red?"),
        typeInDialog("label", "order"),
      ],
      target: "Evaluate",
      sends: /add-sample-and-evaluate$/,
    },
    { hook: "useSetShared", before: [press("Share")], target: "Create link", sends: /\/share$/ },
    { hook: "useRunCommand", before: [press("Re-score")], target: "Score again", sends: /^POST .*rescore$/ },
    { hook: "useSavePrompt", before: [press("Save")], target: "Save", sends: NEW_SAVED_PROMPT },
  ],
  "/test-results/:pausedRun": [
    { hook: "useRunCommand", before: [press("Resume")], target: "Resume", sends: /^POST .*resume$/ },
  ],
  "/saved-prompts?savedPromptId=:saved": [
    {
      hook: "useStartExperiment",
      before: [press("Start an experiment")],
      target: "Start",
      sends: /^POST .*experiments$/,
    },
    { hook: "useRunSavedPrompt", before: [type("question", "Is it green?")], target: "Run", sends: /\/run$/ },
    {
      hook: "useAddCallsToDataset",
      before: [tickCall, press("Add to dataset")],
      target: "Add",
      sends: /add-to-dataset$/,
    },
    {
      hook: "useStartNewRun",
      before: [press("Find a cheaper model"), chooseCandidate],
      target: "Start Comparison",
      sends: NEW_RUN,
    },
  ],
  "/evaluation?task=:task": [
    { hook: "useCreateRun", target: "Create Evaluation Session", sends: NEW_RUN },
    { hook: "useRunCommand", follows: true, target: "Start", sends: /^POST .*\/(start|cancel)$/ },
    { hook: "useAddAlternative", target: "Generate Alternative Prompt", sends: /generate_prompt$/ },
  ],
  "/playground/:pictureTask": [
    {
      hook: "useAttachFiles",
      before: [press("Import"), chooseFile("new.png", png())],
      target: "Attach",
      sends: NEW_ROWS,
    },
  ],
  "/playground/:bareTask": [
    { hook: "useRunOnce", before: [type("input", "Hi")], target: "Run All", sends: /run-prompt$/ },
    {
      hook: "useGeneratePrompt",
      before: [press("Generate with AI"), typeInDialog("Description", "Greet")],
      target: "Generate",
      sends: /generate_prompt$/,
    },
    { hook: "useAdoptPrompt", follows: true, target: "Add as New Variant", sends: /save_variant$/ },
    { hook: "useCreateVariant", target: "Add variant", sends: /^POST .*variants$/ },
    { hook: "useCreateDataset", target: "New dataset", sends: /^POST .*datasets$/ },
  ],
  "/playground/:task?tab=evaluators": [
    { hook: "useGenerateGoals", target: "Generate Goals", sends: /generate_goals$/ },
    {
      hook: "useSaveEvaluator",
      before: [press("Add KPI"), typeInDialog("Name", "Warmth"), typeInDialog("Goal", "Is it kind?")],
      target: "Save",
      sends: /^POST .*evaluators$/,
    },
    {
      hook: "useDuplicateEvaluator",
      target: (page) => button(page.getByRole("listitem", { name: "Label" }), "Duplicate"),
      sends: /duplicate_evaluator$/,
    },
  ],
  "/playground/:task": [
    { hook: "useStartNewRun", target: "Run All", sends: NEW_RUN },
    { hook: "useCreateVariant", target: inCard("Duplicate"), sends: /^POST .*variants$/ },
    { hook: "useSavePrompt", before: [press(inCard("Save"))], target: "Save", sends: NEW_SAVED_PROMPT },
    {
      hook: "useGenerateSchema",
      before: [press(inCard("Response format")), press((page) => page.getByText("Formatting (schema)"))],
      target: "Generate with AI",
      sends: /generate_\w*schema$/,
    },
    {
      hook: "useGenerateSamples",
      before: [press("Generate Data")],
      target: "Generate",
      sends: /generate_samples$/,
    },
    { hook: "useAddGeneratedRows", follows: true, target: /^Add \d+ samples? to dataset/, sends: NEW_ROWS },
    {
      hook: "useAddRow",
      before: [press("Add Sample"), typeInDialog("question", "Is it new?")],
      target: "Add Sample",
      sends: NEW_ROWS,
    },
    {
      hook: "useImportTable",
      before: [
        press("Import"),
        typeInDialog("Rows to import", "question,label\nIs it old?,order"),
        press("Preview"),
      ],
      target: "Import 1 sample",
      sends: /publish_import$/,
    },
    {
      hook: "useDuplicateDataset",
      before: [press("Dataset actions")],
      target: menuItem("Duplicate"),
      sends: /datasets\/.*\/duplicate$/,
    },
  ],
  "/tasks/:task": [
    {
      hook: "useCreatePrompt",
      before: [
        press("Create Prompt"),
        typeInDialog("Name", "Terse"),
        typeInDialog("Content", "Tersely: {question}"),
      ],
      target: "Create Prompt",
      sends: /save_variant$/,
    },
    { hook: "useDuplicateTask", target: "Duplicate task", sends: /duplicate_task$/ },
  ],
  "/tasks": [
    {
      hook: "useCopyExample",
      before: [press("Examples")],
      target: /^Use this example/,
      sends: /copy_example$/,
    },
    {
      hook: "useImportSuite",
      before: [
        press("Import a suite"),
        chooseFile("samples.jsonl", '{"input": "Is it tea?", "ideal": "yes"}'),
      ],
      target: "Create Task",
      sends: /^POST .*\/tasks$/,
    },
    {
      hook: "useCreateTask",
      before: [press("Create New Task"), typeInDialog("Name", "Second task")],
      target: "Create Task",
      sends: /^POST .*\/tasks$/,
    },
  ],
  "/apikeys": [
    {
      hook: "useCreateToken",
      before: [press("New token"), typeInDialog("Name", "Weekly")],
      target: "Create token",
      sends: /^POST .*api-keys$/,
    },
    {
      hook: "useRefreshPlatformToken",
      before: [press("Refresh")],
      target: "Refresh token",
      sends: /platform\/refresh$/,
    },
  ],
  "/account": [{ hook: "useRequestUpgrade", target: "Upgrade", sends: /^POST .*upgrade$/ }],
  "/invite?tab=actions": [
    {
      hook: "useInviteUser",
      before: [type("Email to invite", `${crypto.randomUUID()}@example.test`)],
      target: "Send Invite",
      sends: /admin\/invite$/,
    },
    { hook: "useDecideUpgrade", target: "Decline", sends: /^POST .*upgrade-requests/ },
  ],
  "/create-with-ai": [
    {
      hook: "useStartWizard",
      before: [type("Prompt or description", "Sort tickets: {ticket}")],
      target: "Create Task",
      sends: /^POST .*wizards$/,
    },
  ],
  "/workspaces/:team": [
    {
      hook: "useInviteMember",
      before: [press("Invite"), typeInDialog("Email", "new@example.test")],
      target: "Send invitation",
      sends: /^POST .*invitations$/,
    },
    {
      hook: "useCreateWorkspace",
      before: [
        press("Workspace: Support"),
        press(menuItem("New team workspace")),
        typeInDialog("Name", "Second team"),
      ],
      target: "Create workspace",
      sends: /^POST .*api\/workspaces$/,
    },
  ],
};
