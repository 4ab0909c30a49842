import { dataUrl, filePartsOf, pdf, png } from "../../support/attachments.ts";
import { isJudgeCall, verdict } from "../../support/model-calls.ts";
import { createTask } from "../../support/runs.ts";
import { expect, test } from "../support/fixtures.ts";

const fileOf = (name, content) => ({ name, mimeType: "", buffer: Buffer.from(content) });
const linesOf = (rows) => rows.map((row) => JSON.stringify(row)).join("\n");
const numbers = [...Array(12).keys()];
const hasRules = ({ messages }) => messages[0].role === "system" && messages[0].content.length > 100;

// Naming the fixture signs in.
test.beforeEach(({ user }) => void user);

async function choose(page, files) {
  await page.getByRole("button", { name: "Import", exact: true }).click();
  await page.getByRole("dialog").locator("input[type=file]").setInputFiles(files);
}

/** Copies an example, and imports these files in place of its samples. */
async function importIntoExample(page, name, files) {
  await page.goto("/tasks");
  await page.getByRole("button", { name: `Use this example: ${name}` }).click();
  await choose(page, files);
  await page
    .getByRole("dialog")
    .getByRole("radio", { name: /^Replace/ })
    .check();
  await page
    .getByRole("dialog")
    .getByRole("button", { name: /^(Import|Replace)/ })
    .click();
  await expect(page.getByText("Added 12 samples to dataset")).toBeVisible();
}

async function expectWinner(page, playground) {
  await playground.runAll();
  await playground.expectStatus("Completed");
  await expect(page.getByRole("region", { name: "Verdict" })).toContainText("B beats A");
}

test("the conversation example, from import to verdict", async ({ page, provider, playground }) => {
  provider.script((body) => {
    if (isJudgeCall(body)) return verdict(body.messages[1].content.includes("Lentils") ? 1 : 0);
    return { content: body.messages.length < 4 ? "Noted." : hasRules(body) ? "Lentils." : "Steak." };
  });
  const rows = numbers.map((n) => ({
    questions: [`No meat on day ${n}.`, "Lunch?"],
    constraint: "No meat.",
  }));
  await importIntoExample(page, "Trip planning chat", fileOf("turns.jsonl", linesOf(rows)));
  await expectWinner(page, playground);
  await playground.result(1, "B").getByText("2 earlier messages").click();
  await expect(playground.result(1, "B")).toContainText(/assistant\s*Noted\.\s*user\s*Lunch\?\s*Lentils\./);
});

test("the agent example, from import to verdict", async ({ page, provider, playground }) => {
  provider.script((body) => {
    const { role, content } = body.messages.at(-1);
    if (role === "tool") return { content: `It is ${content}.` };
    const name = hasRules(body) ? "track_order" : "cancel_order";
    return { toolCalls: [{ name, arguments: { order: Number(/\d+/.exec(content)[0]) } }] };
  });
  const rows = numbers.map((order) => ({
    request: `Where is ${order}?`,
    record: "late",
    calls: [{ name: "track_order", arguments: { order } }],
  }));
  await importIntoExample(page, "Order agent", fileOf("orders.jsonl", linesOf(rows)));
  await playground.variant("B").getByRole("button", { name: "Tools" }).click();
  await page.getByRole("group", { name: "Tool 1" }).getByLabel("Result").fill("running {record}");
  await page.getByRole("button", { name: "Apply" }).click();
  await expectWinner(page, playground);
  await expect(playground.result(1, "A")).toContainText("Missing call: track_order");
  await expect(playground.result(1, "B")).toContainText(/calling track_order.*It is running late\./s);
});

test("the receipts example, from a table with its pictures to the wrong rows of a field", async ({
  page,
  provider,
  playground,
  allowConsoleError,
}) => {
  // Until the files are attached, the cells hold only names, and an estimate is rightly refused.
  allowConsoleError(/400 .*\/estimate$/);
  const pictures = numbers.map((shade) => png({ shade }));
  const fieldsOf = (total) => ({ shop: "Kiosk", date: "2026-05-21", total, currency: "EUR" });
  provider.script((body) => {
    const total = pictures.findIndex((picture) => dataUrl(picture) === filePartsOf(body)[0].image_url.url);
    return {
      content: JSON.stringify(
        hasRules(body) ? fieldsOf(total) : { ...fieldsOf(-1), shop: "", date: "", currency: "" },
      ),
    };
  });
  await importIntoExample(page, "Receipts", [
    fileOf(
      "receipts.jsonl",
      linesOf(numbers.map((n) => ({ receipt: `scans/${n}.PNG`, expected: fieldsOf(n) }))),
    ),
    ...pictures.map((picture, n) => fileOf(`${n}.png`, picture)),
    fileOf("spare.png", png()),
  ]);
  const dialog = page.getByRole("dialog", { name: "Attach 13 files" });
  await expect(dialog).toContainText("1 file will be left out: spare.png.");
  await dialog.getByRole("button", { name: "Attach" }).click();
  await expect(page.getByText("Attached files to 12 samples")).toBeVisible();
  await expectWinner(page, playground);

  await page.goto(`/test-results/${new URL(page.url()).searchParams.get("sessionId")}?tab=fields`);
  await expect(page.getByRole("row", { name: /^total/ })).toContainText(/100\.0%.*None/);
  await page.getByRole("button", { name: "View", exact: true }).click();
  await page
    .getByRole("row", { name: /^total/ })
    .getByRole("button", { name: "12 outputs" })
    .click();
  await page
    .getByRole("listitem", { name: "Sample 1", exact: true })
    .getByRole("button", { name: "Open 0.png" })
    .click();
  await expect(page.getByRole("img", { name: "0.png" })).toHaveJSProperty("naturalWidth", 64);
});

test("a chat file shows as transcripts, and its variable is offered the placeholder", async ({
  page,
  provider,
  playground,
  user,
  allowConsoleError,
}) => {
  const chat = ["user", "assistant", "user", "assistant"].map((role, index) => ({
    role,
    content: `Line ${index + 1}`,
  }));
  await playground.open((await createTask(user, { prompts: ["{messages}"], rows: [] })).id);
  await choose(page, fileOf("chat.jsonl", linesOf([{ messages: chat }])));
  await page
    .getByRole("dialog")
    .getByRole("button", { name: /^Import/ })
    .click();
  await expect(page.getByRole("table", { name: "Samples" })).toContainText(
    /Show 1 earlier message.*Line 2.*Line 3/s,
  );
  await expect(playground.sampleCell("expected", 1)).toHaveText("Line 4");
  await playground.variant("A").getByRole("button", { name: "Send as messages" }).click();
  await playground.runAll();
  await playground.expectStatus("Completed");
  expect(provider.requests[0].body.messages).toEqual(chat.slice(0, 3));

  allowConsoleError(/status of 400.*\/files/);
  await playground.openTab("Dataset");
  await choose(page, [fileOf("deal.pdf", pdf(["One", "Two"])), fileOf("notes.png", "no picture")]);
  await page.getByRole("dialog").getByRole("button", { name: "Attach" }).click();
  await expect(page.getByRole("dialog")).toContainText("notes.png is not a PNG, JPEG, WebP, GIF or PDF.");
  await page.keyboard.press("Escape");
  await page.getByRole("button", { name: "Open deal.pdf" }).click();
  await page.getByRole("dialog").getByText("2", { exact: true }).click();
  await expect(page.getByRole("img", { name: "Page 2 of deal.pdf" })).toHaveJSProperty("naturalHeight", 1568);
});
