import { randomUUID } from "node:crypto";
import { startProvider } from "../../support/provider/server.ts";
import { callApi, rowsOf } from "../../support/requests.ts";
import { createTask, numberedRows, runTask } from "../../support/runs.ts";
import { createTeam, inWorkspace, tokenCaller } from "../../support/teams.ts";
import { button, menuItem } from "../slips/steps.ts";
import { actAs, expect, logIn, test } from "../support/fixtures.ts";
import { expectNoSidewaysScroll, PHONE } from "../support/phone.ts";

let teamProvider;
test.beforeAll(async () => {
  teamProvider = await startProvider();
});
test.afterAll(() => teamProvider.close());

const region = (page, name) => page.getByRole("region", { name, exact: true });

async function signOut(page) {
  await page.goto("/config.json");
  await page.evaluate(() => [localStorage.clear(), sessionStorage.clear()]);
}

test("an owner invites, an editor runs on the team's key, a reviewer grades, and a removed member is shut out", async ({
  allowConsoleError,
  page,
  playground,
  provider,
  stack,
  user: owner,
}) => {
  test.slow();
  const dialog = page.getByRole("dialog");
  const editor = await stack.signUp();
  const reviewer = { email: `user-${randomUUID()}@example.test`, password: `Pass-${randomUUID()}` };
  const task = await createTask(owner, { rows: numberedRows(3) });
  await callApi(owner, "POST", "/api-keys", { name: "Nightly" });
  const links = {};
  let teamId, runId, editorsToken;

  await test.step("the owner makes a team, invites, and moves a task in", async () => {
    await page.goto("/tasks");
    await button(page, "Workspace: Personal").click();
    await menuItem("New team workspace")(page).click();
    await dialog.getByLabel("Name").fill("Support");
    await button(dialog, "Create workspace").click();
    for (const [role, { email }] of Object.entries({ Editor: editor, Reviewer: reviewer })) {
      await button(page, "Invite").click();
      await dialog.getByLabel("Email").fill(email.toUpperCase());
      await dialog.getByRole("radio", { name: role }).check();
      await button(dialog, "Send invitation").click();
      await expect(dialog).toContainText("This server sends no mail");
      links[role] = await dialog.locator("code").innerText();
      await button(dialog, "Done").click();
    }
    teamId = page.url().split("/").at(-1);
    const connection = { key: teamProvider.apiKey, base_url: teamProvider.url };
    await callApi(inWorkspace(stack, owner, teamId), "PUT", "/provider-connections/openai", connection);

    await page.goto(`/tasks/${task.id}`);
    await expect(button(page, "Workspace: Personal")).toBeVisible();
    await button(page, "Move to another workspace").click();
    await expect(dialog).toContainText(
      /1 prompt, 1 KPI and 0 sessions.*with 3 samples.*Stops reaching itThe token “Nightly”/,
    );
    await button(dialog, "Move").click();
    await expect(button(page, "Workspace: Support")).toBeVisible();
    await expect(page.getByLabel("Task name")).toHaveValue("Support replies");

    await page.goto(links.Editor);
    await expect(page.getByRole("alert")).toContainText(`This invitation is for ${editor.email}`);
  });

  await test.step("the editor runs on the team's key, and never receives it", async () => {
    await signOut(page);
    const received = [];
    const keep = (response) =>
      /\/(functions|rest)\/v1\//.test(response.url()) && received.push(response.text().catch(() => ""));
    page.on("response", keep);
    await page.goto(links.Editor);
    await button(page, "Log In").click();
    await logIn(page, editor);
    await button(page, "Join").click();
    await page.getByRole("link", { name: "Open in Playground" }).click();
    await playground.runAll();
    await playground.expectStatus("Completed");
    runId = new URL(page.url()).searchParams.get("sessionId");
    expect([teamProvider.requests.length, provider.requests.length]).toEqual([6, 0]);
    await page.getByRole("link", { name: "API Keys" }).click();
    await expect(region(page, "Provider keys")).toContainText("This workspace has keys for OpenAI.");
    page.off("response", keep);
    const everything = (await Promise.all(received)).join();
    expect(everything).toContain("masked_key");
    expect(everything).not.toContain(teamProvider.apiKey);
    editorsToken = await tokenCaller(stack, inWorkspace(stack, editor, teamId));

    await page.goto(`/test-results/${runId}?tab=judge`);
    await button(page, "Grade outputs").click();
    for (const count of [1, 2, 3]) {
      await button(dialog, "Pass").click();
      await expect(dialog).toContainText(`${count} graded now`);
    }
    await button(dialog, "See the agreement").click();
    await expect(page.getByRole("group", { name: "Agreement" })).toContainText("3 of 3");
    await button(page, "Ask a colleague").click();
    links.grade = await dialog.locator("code").innerText();
  });

  await test.step("the reviewer signs up by invitation, and grades on a phone", async () => {
    await signOut(page);
    await page.setViewportSize(PHONE);
    await stack.sql("update platform_settings set invite_only = true");
    try {
      await page.goto(links.Reviewer);
      await expectNoSidewaysScroll(page);
      await button(page, "Create an Account").click();
      await expect(page.getByLabel("Email")).toHaveValue(reviewer.email);
      await page.getByLabel("Password").fill(reviewer.password);
      await button(page, "Sign Up").click();
      await button(page, "Join").click();
    } finally {
      await stack.sql("update platform_settings set invite_only = false");
    }
    await button(page, "Workspace: Support").click();
    await page.getByRole("menuitem", { name: "Personal" }).click();
    await expect(page.getByText("No tasks found.")).toBeVisible();

    await page.goto(links.grade);
    await expect(dialog.getByRole("group", { name: "Output" })).toContainText("echo: Answer: q");
    await expect(page.getByText(/\d%/)).toHaveCount(0);
    await expectNoSidewaysScroll(page);
    for (const [index, grade] of ["Pass", "Pass", "Fail"].entries()) {
      await button(dialog, grade).click();
      await expect(dialog).toContainText(`${index + 1} graded now`);
    }
    await button(dialog, "See the agreement").click();
    await expect(page.getByRole("group", { name: "People with each other" })).toContainText("67%");
    await expect(page.getByRole("group", { name: "The judge with a person" })).toContainText("83%");
    await expect(page.getByRole("list", { name: "Graders" })).toContainText(
      `3 grades by ${editor.email}. The judge agrees with 100%`,
    );
    await expectNoSidewaysScroll(page);
  });

  await test.step("the reviewer is offered nothing else to change", async () => {
    await page.setViewportSize({ width: 1440, height: 900 });
    await expect(page.getByRole("main")).toContainText(`by ${editor.email}`);
    await expect(page.getByRole("button", { name: /^(Share|Re-score|Save)$/ })).toHaveCount(0);
    await page.goto(`/playground/${task.id}`);
    await expect(page).toHaveURL(`/tasks/${task.id}`);
    await expect(region(page, "Goals / KPIs")).toContainText("Is the answer helpful?");
    await expect(page.locator("main :is(button, input, textarea):enabled:not([readonly])")).toHaveText([
      "Expand",
    ]);
  });

  await test.step("the owner sees who spent, and removes the editor", async () => {
    await actAs(page, owner);
    await page.goto(`/workspaces/${teamId}`);
    await expect(region(page, "Spending").getByRole("row")).toContainText([
      "Member",
      `${editor.email}6$`,
      "Task",
      "Support replies6$",
    ]);
    await playground.choose(page.getByLabel(`Role of ${reviewer.email}`), "Editor");
    await expect
      .poll(() =>
        rowsOf(inWorkspace(stack, owner, teamId).db.from("workspace_members").select().eq("role", "editor")),
      )
      .toHaveLength(2);
    await button(page.getByRole("listitem", { name: reviewer.email }), "Remove").click();
    await button(dialog, "Remove").click();
    await expect(region(page, "Members").getByRole("listitem")).toHaveCount(2);

    await actAs(page, editor);
    await page.goto(`/tasks/${task.id}`);
    await expect(page.getByRole("group", { name: "Latest run" })).toBeVisible();
    expect((await editorsToken.api("GET", `/tasks/${task.id}`)).status).toBe(200);
    allowConsoleError(/404/);
    await callApi(owner, "DELETE", `/workspaces/${teamId}/members/${editor.id}`);
    await page.getByRole("link", { name: "AI Tasks" }).click();
    await expect(page.getByText("You are no longer a member of that workspace.")).toBeVisible();
    await expect(page.getByText("No tasks found.")).toBeVisible();
    expect((await editorsToken.api("GET", `/tasks/${task.id}`)).status).toBe(401);
  });
});

test("nobody is overwritten in silence, a link shows one run to anyone, and a workspace can go", async ({
  allowConsoleError,
  page,
  playground,
  stack,
  user,
}) => {
  const team = await createTeam(stack, { owner: user });
  const { editor } = team;
  const task = await createTask(editor, {
    prompts: ["Kindly: {question}", "Briefly: {question}"],
    rows: numberedRows(21),
  });
  const run = await runTask(editor, task, { name: "Two tones" });
  const dialog = page.getByRole("dialog");

  await test.step("a prompt", async () => {
    await playground.open(task.id);
    const messages = [{ role: "user", content: "Theirs: {question}" }];
    await rowsOf(editor.db.from("variants").update({ messages }).eq("id", task.variants[0].id));
    await playground.message("A").fill("Mine: {question}");
    await expect(playground.variant("A")).toContainText(`Changed by ${editor.email}.`);
    await expect(playground.message("A")).toHaveText("Mine: {question}");
    await button(page, "Keep mine").click();
    await playground.expectSaved();
    await button(playground.variant("A"), "History").click();
    await expect(dialog.getByRole("list", { name: "Versions" })).toContainText(`by ${editor.email}`);
  });

  await test.step("an edit follows a task that was moved under it", async () => {
    const own = await createTask(user);
    await playground.open(own.id);
    await callApi(user, "POST", `/tasks/${own.id}/move`, { workspace_id: team.id });
    await playground.message("A").fill("Typed late");
    await expect(button(page, "Workspace: Support")).toBeVisible();
    await expect
      .poll(
        async () =>
          (await rowsOf(editor.db.from("variants").select().eq("task_id", own.id)))[0].messages[0].content,
      )
      .toBe("Typed late");
    // An open playground would go on asking about its task.
    await page.goto("/tasks");
    await callApi(editor, "DELETE", `/tasks/${own.id}`);
  });

  await test.step("a comment", async () => {
    allowConsoleError(/409.*comment_result/);
    const [{ id, config_id }] = run.results;
    const stored = async () => (await rowsOf(editor.db.from("results").select().eq("id", id)))[0].comments;
    await page.goto(`/test-results/${run.id}?config=${config_id}`);
    await expect(page.getByRole("group", { name: "Differences" })).toBeVisible();
    await button(page, "Details").click();
    await dialog.getByRole("tab", { name: "Overview" }).click();
    await dialog.getByLabel("Comments").fill("Too curt");
    await rowsOf(team.reviewer.db.rpc("comment_result", { p_result: id, p_comments: "Private remark" }));
    await dialog.getByLabel("Comments").blur();
    await expect(dialog).toContainText(
      `Changed by ${team.reviewer.email} while you were typing. Yours is not saved.Private remark`,
    );
    await expect(dialog.getByLabel("Comments")).toHaveValue("Too curt");
    expect(await stored()).toBe("Private remark");
    await button(dialog, "Keep mine").click();
    await expect.poll(stored).toBe("Too curt");
    await page.keyboard.press("Escape");
  });

  await test.step("a share link", async () => {
    await button(page, "Share").click();
    await expect(dialog).toContainText(/with no account.*21 samples.*in every column: “question”/);
    await button(dialog, "Create link").click();
    const link = await dialog.locator("code").innerText();
    await signOut(page);
    await page.setViewportSize(PHONE);
    await page.goto(link);
    await expect(page.getByRole("heading", { level: 1 })).toHaveText("Two tones");
    await expect(region(page, "Verdict")).toBeVisible();
    await expect(page.getByRole("listitem", { name: "Sample 1", exact: true })).toContainText(
      /echo: Kindly: q0.*echo: Briefly: q0/,
    );
    await expect(page.getByRole("main")).not.toContainText(/Too curt|example\.test/);
    await expectNoSidewaysScroll(page);
    await page.getByRole("button", { name: "Next Page" }).click();
    await expect(region(page, "Samples").getByRole("listitem", { name: "Sample" })).toContainText(["q20"]);

    await page.setViewportSize({ width: 1440, height: 900 });
    await actAs(page, user);
    await page.goto(`/test-results/${run.id}`);
    await button(page, "Share").click();
    await button(dialog, "Revoke link").click();
    await expect(button(dialog, "Create link")).toBeVisible();
    allowConsoleError(/404.*shared/);
    await page.goto(link);
    await expect(page.getByRole("alert")).toContainText("This link was revoked");
  });

  await test.step("leaving and deleting", async () => {
    allowConsoleError(/409.*members/);
    await page.goto(`/workspaces/${team.id}`);
    await button(page, "Leave").click();
    await button(dialog, "Leave").click();
    await expect(page.getByText('The only owner of "Support" cannot leave')).toBeVisible();
    await button(page, "Delete workspace").click();
    await expect(dialog).toContainText(/its 1 task .* for 3 members/);
    await button(dialog, "Delete workspace").click();
    await expect(dialog).toContainText("That is not its name.");
    await dialog.getByRole("textbox").fill("Support");
    await button(dialog, "Delete workspace").click();
    await expect(page).toHaveURL("/tasks");
    await expect(button(page, "Workspace: Personal")).toBeVisible();
    expect(await callApi(user, "GET", "/workspaces")).toMatchObject([{ personal: true }]);
  });
});
