/** The rows of a Data API query, or its error thrown. */
export async function rowsOf(query) {
  const { data, error } = await query;
  if (error) throw new Error(`${error.code}: ${error.message}`);
  return data;
}

/** The body of a successful API call, or its error thrown. */
export async function callApi(user, method, path, body?) {
  const answer = await user.api(method, path, body);
  if (answer.status >= 300)
    throw new Error(`${method} ${path}: ${answer.status} ${JSON.stringify(answer.body)}`);
  return answer.body;
}
