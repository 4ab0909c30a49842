/** The name of the schema that a call asks for, which tells the assistant's helpers and the judge apart. */
export function helperOf(body) {
  return body.response_format?.json_schema?.name;
}

export function helperCalls(provider, name) {
  return provider.requests.map(({ body }) => body).filter((body) => helperOf(body) === name);
}

export function answering(value) {
  return { content: JSON.stringify(value) };
}
