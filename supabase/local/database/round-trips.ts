import type { PostgresConnection } from "@supabase/lite/postgres";
import { keepJsonAside } from "./json-answers.ts";

/** A request's settings and a plain call of a routine. Their plans never depend on their values. */
const REPEATED = /^select (set_config\(|\* from public\.\w+\([^()]*\) as "\w+" limit \$\d+$)/;

/** On busy cores, waiting for the server costs more than most requests do. This spares a request three of its seven waits. */
export function spareRoundTrips({ driver }: PostgresConnection): void {
  const reserve = driver.reserve.bind(driver);
  driver.reserve = async () => {
    const session = await reserve();
    const send = session.unsafe.bind(session);
    let begun: Promise<unknown> | undefined;
    return Object.assign(session, {
      async unsafe(text: string, parameters: Parameters<typeof send>[1]): Promise<unknown> {
        const options = { prepare: REPEATED.test(text) };
        const sent = keepJsonAside(
          text,
          (statement) => send(statement, parameters, options).execute(),
          (rows) => rows,
        );
        if (text === "begin") {
          // The next statement follows it at once, and fails if it does.
          begun = sent;
          sent.catch(() => undefined);
          return [];
        }
        return (await Promise.all([sent, begun]))[0];
      },
    });
  };
}
