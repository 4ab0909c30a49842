import type { PGlite } from "@supabase/lite/pglite";

const MAX_PARAMETERS = 32_767;

/** One statement with more parameters makes PGlite answer every later query with no rows, until restart. */
export function limitParameters(driver: PGlite): void {
  const query = driver.query.bind(driver);
  driver.query = (text, parameters = [], options) => {
    if (parameters.length <= MAX_PARAMETERS) return query(text, parameters, options);
    const message = `A request may hold ${MAX_PARAMETERS} values at most; this one has ${parameters.length}. Send it in parts.`;
    return Promise.reject(Object.assign(new Error(message), { code: "54000", severity: "ERROR" }));
  };
}
