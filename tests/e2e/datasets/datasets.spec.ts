import { readFileSync } from "node:fs";
import { ticketsCsv } from "../../support/datasets.ts";
import { rowsOf } from "../../support/requests.ts";
import { createTask } from "../../support/runs.ts";
import { workbook } from "../../support/workbook.ts";
import { expect, test } from "../support/fixtures.ts";

const button = (within, name) => within.getByRole("button", { name, exact: true });

async function pickFile(page, name, content) {
  await button(page, "Import").click();
  await page
    .locator("input[type=file]")
    .setInputFiles({ name, mimeType: "application/octet-stream", buffer: Buffer.from(content) });
  return page.getByRole("dialog", { name: `Import ${name}` });
}

async function chooseFromMenu(page, menu, item) {
  await button(page, menu).click();
  await page.getByRole("menuitem", { name: item, exact: true }).click();
}

test("files are picked, pasted and dropped, previewed, corrected, imported and exported", async ({
  page,
  playground,
  user,
}) => {
  const task = await createTask(user, { prompts: ["Sort: {ticket}"], rows: [] });
  await playground.open(task.id);

  const windows = Buffer.from(
    "Report\r\n\r\nText;Preis;Intern\r\nTee, grün;3,50;x\r\n=1+1;00731;y\r\n",
    "latin1",
  );
  let dialog = await pickFile(page, "tea.csv", windows);
  await expect(dialog.getByLabel("Header row")).toHaveValue("3");
  for (const detected of ["windows-1252", "semicolon"])
    await expect(dialog.getByTitle(detected)).toBeVisible();
  await expect(dialog).toContainText('No column is matched to "ticket".');
  await playground.choose(dialog.getByLabel("Import Text as"), "→ ticket");
  await playground.choose(dialog.getByLabel("Import Intern as"), "Leave out");
  await button(dialog, "Import 2 samples").click();
  await expect(page.getByText("Added 2 samples to dataset")).toBeVisible();
  await expect(playground.sampleCell("ticket", 1)).toHaveValue("Tee, grün");
  await expect(page.getByRole("dialog")).toBeHidden();

  const downloading = page.waitForEvent("download");
  await chooseFromMenu(page, "Export", "XLSX");
  dialog = await pickFile(page, "again.xlsx", readFileSync(await (await downloading).path()));
  await expect(dialog.getByRole("cell")).toHaveText(["Tee, grün", "3,50", "=1+1", "00731"]);
  await page.keyboard.press("Escape");
  await expect(dialog).toBeHidden();

  dialog = await pickFile(page, "bare.csv", "lamp flickers;fault,urgent\nlate parcel;delay,minor\n");
  await expect(button(dialog, "Import")).toBeDisabled();
  await expect(button(dialog, "Split at commas")).toBeVisible();
  await button(dialog, "Split at semicolons").click();
  await expect(dialog.getByRole("columnheader", { name: "lamp flickers" })).toBeVisible();
  await expect(dialog).toContainText("Row 1 was taken for the header, but looks like data.");
  await dialog.getByRole("switch", { name: "Has a header" }).click();
  await expect(dialog.getByRole("cell")).toHaveText([
    "lamp flickers",
    "fault,urgent",
    "late parcel",
    "delay,minor",
  ]);
  await button(dialog, "Cancel").click();

  dialog = await pickFile(page, "rows.yaml", "- ticket: no\n  code: 9007199254740993\n");
  await expect(dialog.getByRole("cell")).toHaveText(["no", "9007199254740993"]);
  await button(dialog, "Cancel").click();

  dialog = await pickFile(
    page,
    "book.xlsx",
    workbook({ Notes: [["about"]], Rows: [["TICKET"], ["From a sheet"]] }),
  );
  await expect(dialog).toContainText("The file has no rows under its header.");
  await expect(button(dialog, "Import")).toBeDisabled();
  await playground.choose(dialog.getByLabel("Sheet"), "Rows");
  // The footer moves when the preview arrives.
  await expect(dialog.getByRole("cell")).toHaveText(["From a sheet"]);
  await dialog.getByLabel("Replace its 2 samples").check();
  await button(dialog, "Import 1 sample").click();
  await expect(playground.sampleCell("ticket", 1)).toHaveValue("From a sheet");
  await expect(page.getByRole("dialog")).toBeHidden();

  await page.evaluate(() => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", "ticket\tlabel\nPasted\tfault\n");
    document.body.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
  });
  await button(page, "Import 1 sample").click();
  await expect(playground.sampleCell("label", 2)).toHaveValue("fault");
  await expect(page.getByRole("dialog")).toBeHidden();

  const dataTransfer = await page.evaluateHandle((text) => {
    const transfer = new DataTransfer();
    transfer.items.add(new File([text], "orders.csv"));
    return transfer;
  }, ticketsCsv(2600));
  await page.getByRole("table", { name: "Samples" }).dispatchEvent("drop", { dataTransfer });
  await expect(button(page, "Import 2,600 samples")).toBeEnabled();
  await page.getByRole("radio", { name: "New dataset" }).check();
  await button(page, "Import 2,600 samples").click();
  await expect(page.getByLabel("Dataset name")).toHaveValue("orders");
  await page.getByTitle("130", { exact: true }).click();
  await expect(playground.sampleCell("ticket", 2600)).toHaveValue("Where is order 2600, please?");
  await page.getByLabel("Search samples").fill("ORDER 1234");
  await expect(page.getByText("1 of 2,600 samples")).toBeVisible();
  await expect(playground.sampleCell("ticket", 1234)).toBeVisible();
});

test("datasets are renamed, copied, deleted and chosen, and samples are typed", async ({
  page,
  playground,
  user,
  allowConsoleError,
}) => {
  const long = `${"The lamp flickers. ".repeat(12)}End.`;
  const task = await createTask(user, {
    name: "Tickets ".repeat(8).trim(),
    prompts: ["{ticket} {count} {urgent}"],
    rows: [{ ticket: long, count: "2", urgent: "true" }],
  });
  const variables = [
    { name: "count", type: "number" },
    { name: "urgent", type: "boolean" },
  ];
  await rowsOf(user.db.from("tasks").update({ variables }).eq("id", task.id));

  await page.goto(`/tasks/${task.id}/samples`);
  await expect(page.getByRole("heading", { level: 1 })).toHaveText(`Samples for ${"Tickets ".repeat(6)}T…`);
  await expect(page.getByRole("link", { name: "Evaluate", exact: true })).toHaveAttribute(
    "href",
    `/evaluation?task=${task.id}`,
  );
  await expect(page.getByText(`${long.slice(0, 100)}…`)).toBeVisible();
  await button(page, "See full").click();
  await expect(page.getByText(long)).toBeVisible();

  await button(page, "Add Sample").click();
  const drawer = page.getByRole("dialog", { name: "Add Sample" });
  await drawer.getByLabel("ticket").fill("Where is it?");
  await drawer.getByLabel("count").fill("many");
  await button(drawer, "Add Sample").click();
  await expect(drawer).toContainText("Enter a number");
  await expect(drawer).toContainText("This variable is required");
  await drawer.getByLabel("count").fill("2.10");
  await playground.choose(drawer.getByLabel("urgent"), "False");
  await button(drawer, "Add Sample").click();
  await expect(page.getByRole("row").last()).toContainText("2.10");

  await rowsOf(user.db.from("dataset_rows").update({ generated: true }).not("id", "is", null));
  await playground.open(task.id);
  await expect(page.getByRole("img", { name: "Generated" })).toHaveCount(2);
  await expect(button(page, "Show more")).toBeVisible();
  const name = page.getByLabel("Dataset name");
  await name.fill("Lamps");
  await name.press("Enter");
  await expect.poll(() => rowsOf(user.db.from("datasets").select("name"))).toEqual([{ name: "Lamps" }]);
  allowConsoleError(/rest\/v1\/datasets/);
  await page.route("**/rest/v1/datasets?id=*", (route) => route.abort(), { times: 1 });
  await name.fill("Lost");
  await name.press("Enter");
  await expect(page.getByText("Failed to update dataset name. Please try again.")).toBeVisible();
  await expect(name).toHaveValue("Lamps");

  await chooseFromMenu(page, "Dataset actions", "Duplicate");
  await expect(name).toHaveValue("Lamps (copy)");
  await expect(page.getByText("Dataset duplicated. The copy is now selected.")).toBeVisible();
  await chooseFromMenu(page, "Dataset actions", "Delete");
  await button(page.getByRole("dialog"), "Delete").click();
  await expect(page.getByText("No dataset selected").first()).toBeVisible();

  const picker = page.getByRole("dialog", { name: "Select Dataset" });
  await button(page, "Select Dataset").click();
  await expect(picker.getByRole("listitem")).toHaveCount(1);
  await page.keyboard.press("Escape");
  await expect(picker).toBeHidden();
  await button(page, "Select Dataset").click();
  await picker.getByRole("button", { name: /^Lamps/ }).click();
  await expect(playground.sampleCell("count", 2)).toHaveValue("2.10");
});
