const WHERE =
  "The context is the section of that name. If there is none, it is the source material in the input.";

/** For an application that looks something up before it answers. */
export const STARTER_RUBRICS = {
  faithfulness: {
    name: "Faithfulness",
    goal: "Is every claim in the output supported by the context?",
    instructions: `${WHERE} List the output's factual claims, and score the share that the context states or plainly implies. A claim that is true but not in the context is unsupported. An output that only says it does not know scores 1.`,
  },
  context_relevance: {
    name: "Context relevance",
    goal: "Does the context hold what is needed to answer the input, and little else?",
    instructions: `${WHERE} Judge the context, and not the output. Score 1 when it is enough for a full answer and mostly to the point, 0.5 when it covers a part or buries it in unrelated text, and 0 when it is empty or of no help.`,
  },
} as const;

export type StarterRubric = keyof typeof STARTER_RUBRICS;
