import { loadSecrets } from "../secrets.ts";
import type { LocalStack } from "../start/local-stack.ts";
import type { Hello, Welcome } from "./meeting.ts";
import { accountToken, SET_UP_ACCOUNT, signInLink } from "./solo-account.ts";

const NO_SIGN_IN = { smtp: undefined, google: undefined, confirmEmail: false };
/** No run is waiting when the stack starts, and a small one should not queue behind the housekeeping. */
const SCHEDULE_DELAY_MS = 3000;

/** The stack of `assay start`, for one account, with the keys of whichever command is running. They are never stored. */
export class EmbeddedStack {
  readonly #stack: LocalStack;
  readonly #opened: Promise<string>;
  readonly #dataDir: string;
  readonly #token: Promise<string>;
  #settings: string | undefined;

  constructor(stack: LocalStack, dataDir: string, port: number) {
    this.#stack = stack;
    this.#opened = this.#open(dataDir, port);
    this.#dataDir = dataDir;
    this.#token = this.#opened.then(() => accountToken(loadSecrets(dataDir).jwtSecret));
    // Each command is told of the failure when it asks.
    this.#token.catch(() => undefined);
  }

  serves({ role, settings }: Hello): boolean {
    return role === "view" ? this.#settings !== undefined : this.#settings === JSON.stringify(settings);
  }

  async welcome(hello: Hello): Promise<Welcome> {
    const url = await this.#opened;
    if (!this.serves(hello)) {
      this.#settings = undefined;
      await this.#stack.serve({ ...hello.settings, ASSAY_KEY_IS_OWN: "true" }, SCHEDULE_DELAY_MS);
      this.#settings = JSON.stringify(hello.settings);
    }
    const token = await this.#token;
    if (hello.role !== "view") return { url, token };
    const { connectControl } = await import("../control.ts");
    // Afresh, since a restarted database has another secret.
    return { url, token, link: await signInLink(await connectControl(this.#dataDir), url) };
  }

  async failure(): Promise<never> {
    await this.#opened.catch(() => new Promise(() => undefined));
    return this.#stack.failure();
  }

  async #open(dataDir: string, port: number): Promise<string> {
    const settings = { databaseUrl: undefined, publicUrl: undefined, authAttempts: 10, signIn: NO_SIGN_IN };
    return this.#stack.open({
      host: "127.0.0.1",
      port,
      dataDir,
      settings,
      secrets: loadSecrets(dataDir),
      runFirst: SET_UP_ACCOUNT,
    });
  }
}
