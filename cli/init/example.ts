import { EVALUATION_FILE, type Files, SCHEMA_LINE } from "../file/write.ts";

const TICKETS = {
  billing: [
    "I was charged twice for the same kettle.",
    "Could you send the invoice for my March order?",
    "My refund still has not shown up.",
    "The payment failed but the money left my account.",
    "Why is the price higher than on the website?",
    "Please move the subscription to my new card.",
    "You took 40 euros that I never agreed to.",
  ],
  delivery: [
    "The parcel is nine days late.",
    "Tracking has said 'at the depot' since Monday.",
    "The courier left the box out in the rain.",
    "Can I still change the address for tomorrow?",
    "Only one of my two boxes arrived.",
    "Do you ship to the Faroe Islands?",
    "It went to my neighbour and she is on holiday.",
  ],
  fault: [
    "The lamp flickers whenever the fridge starts.",
    "The handle was broken when I opened the box.",
    "The blender stopped working after a week.",
    "My kettle leaks from the bottom.",
    "The battery is flat within an hour.",
    "There is a crack across the screen.",
    "It hums and smells of hot plastic.",
  ],
};

const rows = Object.entries(TICKETS).flatMap(([label, tickets]) =>
  tickets.map((ticket) => `${ticket},${label}\n`),
);

export const EXAMPLE: Files = {
  [EVALUATION_FILE]: `${SCHEMA_LINE}name: Ticket triage
dataset: tickets.csv

prompts:
  - { label: Short, file: prompts/short.txt }
  - { label: Long, file: prompts/long.txt }

# With no key, a sandbox makes the answers up. For real ones, put OPENAI_API_KEY in .env.
# models: [gpt-6-luna]

# Your own code can run beside the prompts, or without them.
targets:
  - { label: Keywords, function: keywords.mjs:triage }

evaluators:
  - { name: Right label, type: exact, expected_column: label }

# In CI: fail below a score, or when it is really worse than on the main branch.
# gate: { min_score: 0.8, baseline: "git:main" }
`,
  "tickets.csv": `ticket,label\n${rows.join("")}`,
  "prompts/short.txt":
    "Is this ticket about billing, delivery or fault? Answer with the label only.\n\n{ticket}\n",
  "prompts/long.txt": `Sort a shop's support ticket. Answer with the label only.

billing: charges, invoices, refunds, payments, prices and subscriptions
delivery: parcels, tracking, couriers, addresses, shipping and what has not arrived
fault: a product that is broken, cracked or has stopped, or that leaks or flickers

{ticket}
`,
  "keywords.mjs": `// A target is given the row without its expected answer, and returns text.
export function triage({ ticket }) {
  if (/charge|invoice|refund|payment/i.test(ticket)) return "billing";
  if (/parcel|tracking|courier|arrive/i.test(ticket)) return "delivery";
  return "fault";
}
`,
};
