export interface ClientRequest {
  baseUrl: string;
  model: string;
  variables: Record<string, string>;
}

/** Whole programs that call a saved prompt with OpenAI's own clients, and print its answer. */
export function writeClientSamples({
  baseUrl,
  model,
  variables,
}: ClientRequest): Record<"openai (js)" | "openai (python)", string> {
  return {
    "openai (js)": `// npm install openai, then: node run.mjs
import OpenAI from "openai";

const variables = ${JSON.stringify(variables, null, 2)};
const client = new OpenAI({ baseURL: "${baseUrl}", apiKey: process.env.ASSAY_TOKEN });
const answer = await client.chat.completions.create({ model: "${model}", messages: [], variables });
console.log(answer.choices[0].message.content);
`,
    "openai (python)": `# pip install openai, then: python3 run.py
import os
from openai import OpenAI

variables = ${JSON.stringify(variables, null, 4)}
client = OpenAI(base_url="${baseUrl}", api_key=os.environ["ASSAY_TOKEN"])
answer = client.chat.completions.create(model="${model}", messages=[], extra_body={"variables": variables})
print(answer.choices[0].message.content)
`,
  };
}
