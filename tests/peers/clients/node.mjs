// Copied beside the installed clients. Prints what each one got.
import { createOpenAI } from "@ai-sdk/openai";
import { ChatOpenAI } from "@langchain/openai";
import { generateText, jsonSchema, streamText, tool } from "ai";
import OpenAI from "openai";

const { BASE_URL: baseURL, ASSAY_TOKEN: apiKey, MODEL: model } = process.env;
const parameters = { type: "object", properties: { city: { type: "string" } } };
const tools = [{ type: "function", function: { name: "weather", parameters } }];

async function joined(pieces, textOf) {
  let text = "";
  for await (const piece of await pieces) text += textOf(piece) ?? "";
  return text;
}

const official = new OpenAI({ baseURL, apiKey, maxRetries: 0 });
const create = (content, fields) =>
  official.chat.completions.create({ model, messages: [{ role: "user", content }], ...fields });
const vercel = { model: createOpenAI({ baseURL, apiKey }).chat(model), maxRetries: 0 };
const langchain = new ChatOpenAI({ model, apiKey, maxRetries: 0, configuration: { baseURL } });

const CLIENTS = {
  openai: {
    plain: async (content) => (await create(content)).choices[0].message.content,
    streamed: () => joined(create("streamed", { stream: true }), ({ choices }) => choices[0]?.delta.content),
    tool: async () =>
      JSON.parse((await create("tool", { tools })).choices[0].message.tool_calls[0].function.arguments),
    errorOf: (error) => `${error.constructor.name} ${error.status}`,
  },
  vercel: {
    plain: async (prompt) => (await generateText({ ...vercel, prompt })).text,
    streamed: () => joined(streamText({ ...vercel, prompt: "streamed" }).textStream, (text) => text),
    tool: async () =>
      (
        await generateText({
          ...vercel,
          prompt: "tool",
          tools: { weather: tool({ inputSchema: jsonSchema(parameters) }) },
        })
      ).toolCalls[0].input,
    errorOf: (error) => `${error.name} ${error.statusCode}`,
  },
  langchain: {
    plain: async (content) => (await langchain.invoke(content)).content,
    streamed: () => joined(langchain.stream("streamed"), ({ content }) => content),
    tool: async () => (await langchain.bindTools(tools).invoke("tool")).tool_calls[0].args,
    errorOf: (error) => `${error.constructor.name} ${error.status}`,
  },
};

const got = {};
for (const [name, client] of Object.entries(CLIENTS)) {
  const failing = (status) =>
    client.plain(status).catch((error) => `${client.errorOf(error)} ${error.message.includes("Scripted")}`);
  got[name] = [
    await client.plain("plain"),
    await client.streamed(),
    await client.tool(),
    await failing("400"),
    await failing("429"),
  ];
}
console.log(JSON.stringify(got));
