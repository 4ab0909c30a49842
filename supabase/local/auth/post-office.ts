import { AsyncLocalStorage } from "node:async_hooks";
import type { App } from "@supabase/lite";
import { logError } from "../../functions/_shared/log.ts";
import type { SendMail } from "../../functions/_shared/mail.ts";
import type { DatabaseConfig } from "../process/messages.ts";
import { authError } from "./auth-error.ts";
import { composeMail, type TemplateName } from "./mail-template.ts";
import { createMailTransport } from "./mail-transport.ts";

type Mailer = NonNullable<App["_mailer"]>;

interface Letter {
  template: TemplateName;
  to: string;
  values: Record<string, string>;
}

/**
 * Lite sends its mail in the middle of a transaction, where a slow server would hold the database.
 * Here a request's mail waits until the request is done with the database, and goes only if it succeeded.
 */
export class PostOffice {
  readonly #outbox = new AsyncLocalStorage<Letter[]>();
  readonly #transport: SendMail;
  readonly #siteUrl: string;

  readonly mailer: Mailer = {
    sendConfirmation: this.#queue("confirmation"),
    sendRecovery: this.#queue("recovery"),
    sendMagicLink: this.#queue("magic_link"),
    sendEmailChange: () => Promise.reject(new Error("The local stack cannot change an account's address.")),
    sendReauthentication: () => Promise.reject(new Error("The local stack sends no reauthentication codes.")),
  };

  constructor({ siteUrl, signIn }: DatabaseConfig) {
    this.#transport = createMailTransport(signIn.smtp);
    this.#siteUrl = siteUrl;
  }

  async sendingAfter(handle: () => Promise<Response>): Promise<Response> {
    const letters: Letter[] = [];
    const response = await this.#outbox.run(letters, handle);
    if (response.status >= 400) return response;
    const failures = await Promise.all(letters.map((letter) => this.send(letter)));
    return failures.find(Boolean) ?? response;
  }

  /** Resolves with the answer to give if the mail did not go. Only the log names the mail server. */
  async send({ template, to, values }: Letter): Promise<Response | undefined> {
    try {
      await this.#transport(await composeMail(template, to, { SiteURL: this.#siteUrl, ...values }));
      return undefined;
    } catch (error) {
      logError("mail_failed", error, { template });
      const message = "The mail could not be sent. The server's log has the cause; check ASSAY_SMTP_URL.";
      return authError(500, "unexpected_failure", message);
    }
  }

  #queue(template: TemplateName): Mailer["sendRecovery"] {
    return (to, token, _code, meta) => {
      // The templates use it in a query, where hosted Supabase encodes it by itself.
      const values = { TokenHash: token, RedirectTo: encodeURIComponent(meta?.redirectTo ?? this.#siteUrl) };
      this.#outbox.getStore()?.push({ template, to, values });
      return Promise.resolve();
    };
  }
}
