const VARIABLE = /\$\{([A-Za-z_]\w*)\}/g;
const NAMES_A_KEY = /_API_KEY$|^ASSAY_TOKEN$/;
/** A shorter value, such as a port, is no secret, and hiding it would change outputs that happen to hold it. */
const SHORTEST_SECRET = 8;

/** Fills in `${VAR}`, and remembers the values, so that none reaches a log or a stored run. */
export class Secrets {
  readonly #names = new Map<string, string>();

  /** The user's code inherits the whole environment, and may quote a key from it in an error. */
  constructor() {
    for (const [name, value = ""] of Object.entries(process.env))
      if (NAMES_A_KEY.test(name)) this.#remember(name, value.trim());
  }

  fill(text: string, { isSecret = true } = {}): string {
    return text.replace(VARIABLE, (_, name: string) => {
      const value = process.env[name]?.trim();
      if (!value) throw new Error(`${name} is not set, in the environment or in .env.`);
      if (isSecret) this.#remember(name, value);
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

  #remember(name: string, value: string): void {
    // The log is written a line at a time.
    const forms = [
      value,
      encodeURIComponent(value),
      JSON.stringify(value).slice(1, -1),
      ...value.split(/\r?\n/),
    ];
    if (value.length >= SHORTEST_SECRET)
      for (const form of forms.filter(({ length }) => length >= SHORTEST_SECRET))
        this.#names.set(form, `\${${name}}`);
  }
}
