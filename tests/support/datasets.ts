import { callApi } from "./requests.ts";

export async function createDataset(user, name = "Tickets") {
  return (await callApi(user, "POST", "/datasets", { name })).id;
}

export async function importFile(stack, user, datasetId, content, query = "filename=rows.csv") {
  const response = await fetch(`${stack.url}/functions/v1/api/datasets/${datasetId}/import?${query}`, {
    method: "POST",
    headers: { Authorization: `Bearer ${user.token}` },
    body: content,
  });
  return { status: response.status, body: await response.json() };
}

export function ticketsCsv(count) {
  const lines = Array.from(
    { length: count },
    (_, index) => `"Where is order ${index + 1}, please?",label ${index % 7}`,
  );
  return `ticket,label\n${lines.join("\n")}\n`;
}
