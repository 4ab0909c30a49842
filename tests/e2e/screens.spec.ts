import { readFileSync } from "node:fs";
import { recordUsage, setRole } from "../support/admin.ts";
import { callApi, rowsOf } from "../support/requests.ts";
import { runTask } from "../support/runs.ts";
import { createTeam } from "../support/teams.ts";
import { expect, logIn, test } from "./support/fixtures.ts";
import { Inspector, type Library } from "./support/inspector.ts";
import { cancelledOptimization } from "../support/rule-world.ts";

interface Screen {
  name: string;
  libraries?: Library[];
  /** The page's tabs, each with the libraries loaded by the time that it shows. */
  tabs?: Record<string, Library[]>;
}

const SIGNED_OUT: Record<string, Screen> = {
  login: { name: "login" },
  forgot: { name: "forgot" },
  signup: { name: "signup" },
  confirm: { name: "confirm" },
  "reset-password": { name: "reset password" },
  "join/:token": { name: "join" },
  "shared/:token": { name: "shared run" },
};

const SIGNED_IN: Record<string, Screen> = {
  "test-results/:sessionId": {
    name: "results",
    tabs: {
      "Samples Table": [],
      "Run Prompt": [],
      "Against a Baseline": [],
      Slices: [],
      Classifier: [],
      "Judge Check": [],
      Improve: [],
      Charts: ["charts"],
    },
  },
  "playground/:taskId": {
    name: "playground",
    tabs: { Dataset: ["editor"], "Evaluation Sessions": ["editor"], Evaluators: ["editor"] },
  },
  tasks: { name: "tasks" },
  "tasks/:taskId": { name: "task" },
  "tasks/:taskId/samples": { name: "samples" },
  "tasks/:taskId/goal": { name: "goal" },
  evaluation: { name: "evaluation" },
  "saved-prompts": { name: "saved prompts", libraries: ["charts"] },
  "create-with-ai": { name: "wizard" },
  apikeys: { name: "api keys" },
  "api-reference": { name: "api reference" },
  account: { name: "account", libraries: ["charts"] },
  invite: {
    name: "admin",
    tabs: { Analytics: ["charts"], "User Activity": ["charts"], "Admin Actions": ["charts"] },
  },
  "signup/success": { name: "welcome" },
  "test-results/:sessionId/grade": { name: "grading" },
  "optimizations/:optimizationId": { name: "optimisation" },
  "workspaces/:workspaceId": { name: "workspace" },
};

/** Routes with no screen of their own, and the route whose screen each shows. */
const ALIASES = {
  "evaluation-sessions/:sessionId": "test-results/:sessionId",
  playground: "playground/:taskId",
  editor: "playground/:taskId",
  "editor/:taskId/:promptId": "playground/:taskId",
  "*": "tasks",
};

/** An admin who has run a starter example, with a judge beside its exact match, saved and called a prompt, and has a team. */
async function seed(stack) {
  const user = await stack.signUp();
  await setRole(stack, user, "admin");
  await recordUsage(stack, user, { cost: 1.25 });
  // First, because the playground opens the latest task.
  const optimizationId = await cancelledOptimization(user, stack);
  const model = (await callApi(user, "GET", "/llm-models")).find((entry) => entry.default);
  const copy = (p_example) =>
    rowsOf(user.db.rpc("copy_example", { p_example, p_provider: model.provider, p_model: model.id }));
  await copy("order-extraction");
  const taskId = await copy("ticket-triage");
  const judge = { task_id: taskId, position: 1, name: "Label only", goal: "The reply is a single label." };
  await rowsOf(user.db.from("evaluators").insert(judge));
  const variants = await rowsOf(user.db.from("variants").select().eq("task_id", taskId).order("position"));
  const run = await runTask(user, { id: taskId, variants }, { name: "Ticket triage: two prompts" });
  const saved = await callApi(user, "POST", "/prompts/saved", {
    prompt_title: "Ticket router",
    config_id: run.configs[0].id,
  });
  await callApi(user, "POST", `/prompts/saved/${saved.id}/run`, { ticket: "My parcel is a week late." });
  const team = await createTeam(stack, { owner: user });
  const tokens = {
    "join/:token": (
      await callApi(user, "POST", `/workspaces/${team.id}/invitations`, { email: "new@example.test" })
    ).token,
    "shared/:token": (await callApi(user, "POST", `/evaluation-sessions/${run.id}/share`)).token,
  };
  const ids = { taskId, sessionId: run.id, promptId: variants[0].id, workspaceId: team.id, optimizationId };
  return { user, savedId: saved.id, ids, tokens };
}

test.use({ platform: "sandbox" });

test("the walk lists every route of the router", () => {
  const router = readFileSync(new URL("../../web/src/app/router.tsx", import.meta.url), "utf8");
  const named = { RESET_PASSWORD_PATH: "reset-password", WELCOME_PATH: "signup/success" };
  const routes = [...router.matchAll(/\bpath: "?([^",]+)/g)].map(([, path]) => named[path] ?? path);
  expect(Object.keys({ ...SIGNED_OUT, ...SIGNED_IN, ...ALIASES }).sort()).toEqual(routes.sort());
});

test("every screen is accessible in light and dark, and loads only the heavy code that it uses", async ({
  page,
  stack,
}) => {
  test.setTimeout(400_000);
  const { user, savedId, ids, tokens } = await seed(stack);
  const inspector = new Inspector(page);
  const addressOf = (route) =>
    `/${route.replace(/:(\w+)/g, (_, name) => ids[name] ?? tokens[route])}` +
    ({ "saved-prompts": `?savedPromptId=${savedId}`, evaluation: `?task=${ids.taskId}` }[route] ?? "");
  const titles = {};

  async function walk(screens: Record<string, Screen>) {
    for (const [route, { name, libraries, tabs }] of Object.entries(screens)) {
      await inspector.open(addressOf(route));
      if (!tabs) await inspector.inspect(name, libraries);
      for (const [tab, loaded] of Object.entries(tabs ?? {})) {
        await page.getByRole("tab", { name: tab, exact: true }).click();
        await page.getByRole("tab", { name: tab, exact: true, selected: true }).waitFor();
        await inspector.inspect(`${name} ${tab}`, loaded);
      }
      if (tabs)
        await expect
          .soft(page.getByRole("tablist").first().getByRole("tab"))
          .toHaveCount(Object.keys(tabs).length);
      await expect.soft(page).toHaveURL((url) => addressOf(route).split("?")[0] === url.pathname);
      titles[route] = await page.title();
    }
  }

  await walk(SIGNED_OUT);
  await page.goto("/login");
  await logIn(page, user);
  await expect(page).toHaveURL("/tasks");
  await walk(SIGNED_IN);

  for (const [alias, route] of Object.entries(ALIASES)) {
    await inspector.open(addressOf(alias));
    await expect.soft(page).toHaveTitle(titles[route]);
  }
});
