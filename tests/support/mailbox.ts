import type { AddressInfo } from "node:net";
import { type ParsedMail, simpleParser } from "mailparser";
import { SMTPServer } from "smtp-server";

const ACCOUNT = { username: "assay", password: "p@ss/word" };

export interface Mailbox {
  env: { ASSAY_SMTP_URL: string; ASSAY_SMTP_FROM: string };
  mailsTo(address: string): ParsedMail[];
  /** The link in the newest mail to this address. */
  linkFor(address: string): string;
  /** Runs before a mail is accepted: it may wait, or throw to refuse the mail. */
  beforeAccepting: (() => Promise<void>) | undefined;
  close(): Promise<void>;
}

/** A real SMTP server on loopback, which demands a login. */
export async function startMailbox(): Promise<Mailbox> {
  const received: Array<{ to: string[]; mail: ParsedMail }> = [];
  const server = new SMTPServer({
    disabledCommands: ["STARTTLS"],
    allowInsecureAuth: true,
    disableReverseLookup: true,
    onAuth({ username, password }, _session, done) {
      const known = username === ACCOUNT.username && password === ACCOUNT.password;
      done(known ? null : new Error("Unknown login"), { user: username });
    },
    onData(stream, { envelope }, done) {
      const accept = async (): Promise<void> => {
        const mail = await simpleParser(stream);
        await mailbox.beforeAccepting?.();
        received.push({ to: envelope.rcptTo.map(({ address }) => address), mail });
      };
      accept().then(() => done(), done);
    },
  });
  await new Promise<void>((resolve) => server.listen(0, "127.0.0.1", resolve));
  const { port } = server.server.address() as AddressInfo;

  const mailbox: Mailbox = {
    env: {
      ASSAY_SMTP_URL: `smtp://${ACCOUNT.username}:${encodeURIComponent(ACCOUNT.password)}@127.0.0.1:${port}`,
      ASSAY_SMTP_FROM: "Assay <assay@example.test>",
    },
    mailsTo: (address) => received.filter(({ to }) => to.includes(address)).map(({ mail }) => mail),
    linkFor: (address) =>
      /href="(.*?)"/.exec(mailbox.mailsTo(address).at(-1).html)[1].replaceAll("&amp;", "&"),
    beforeAccepting: undefined,
    close: () => new Promise((resolve) => server.close(resolve)),
  };
  return mailbox;
}
