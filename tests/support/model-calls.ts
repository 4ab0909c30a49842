export function isJudgeCall(body) {
  return body.response_format?.json_schema?.name === "verdict";
}

export function verdict(score, reason = "As expected.") {
  return { content: JSON.stringify({ reason, score }) };
}

export function lastMessage(body) {
  return body.messages.at(-1).content;
}

/** The text between a judge prompt's markers for one section. */
export function judgedSection(body, title) {
  const text = body.messages[1].content;
  const boundary = /^\S+/.exec(text)[0];
  const begin = `${boundary} BEGIN ${title}\n`;
  return text.slice(text.indexOf(begin) + begin.length, text.indexOf(`\n${boundary} END ${title}`));
}

export function isPairwiseCall(body) {
  return body.response_format?.json_schema?.name === "preference";
}

export function preference(winner, reason = "It is clearer.") {
  return { content: JSON.stringify({ reason, winner }) };
}

/** A pairwise judge that picks whichever output holds this text. */
export function preferring(text, body) {
  const [first, second] = ["first", "second"].map((side) =>
    judgedSection(body, `${side} output`).includes(text),
  );
  return preference(first === second ? "tie" : first ? "first" : "second");
}
