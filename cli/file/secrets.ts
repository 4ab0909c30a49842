const VARIABLE = /\$\{([A-Za-z_]\w*)\}/g;
/** A shorter value, such as a port, is no secret, and hiding it would change outputs that happen to hold it. */
const SHORTEST_SECRET = 8;

/** Fills in `${VAR}`, and remembers the values, so that none reaches a log or a stored run. */
export class Secrets {
  readonly #names = new Map<string, string>();

  fill(text: string, { isSecret = true } = {}): string {
    return text.replace(VARIABLE, (typed, name: string) => {
      const value = process.env[name]?.trim();
      if (!value) throw new Error(`${name} is not set, in the environment or in .env.`);
      if (isSecret && value.length >= SHORTEST_SECRET)
        for (const form of [value, encodeURIComponent(value), JSON.stringify(value).slice(1, -1)])
          this.#names.set(form, typed);
      return value;
    });
  }

  fillAll(texts: Record<string, string | number | boolean> = {}): Record<string, string> {
    return Object.fromEntries(Object.entries(texts).map(([name, text]) => [name, this.fill(String(text))]));
  }

  hide(text: string): string {
    const longestFirst = [...this.#names].sort(([a], [b]) => b.length - a.length);
    return longestFirst.reduce((hidden, [value, typed]) => hidden.replaceAll(value, () => typed), text);
  }
}
