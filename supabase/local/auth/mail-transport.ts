import { createTransport } from "nodemailer";
import type { SmtpSettings } from "../process/messages.ts";
import type { Mail } from "./mail-template.ts";

export type SendMail = (mail: Mail) => Promise<void>;

const TIMEOUT_MS = 10_000;

export function createMailTransport(smtp: SmtpSettings | undefined): SendMail {
  if (!smtp) return printMail;
  const transport = createTransport({
    url: smtp.url,
    connectionTimeout: TIMEOUT_MS,
    greetingTimeout: TIMEOUT_MS,
    socketTimeout: TIMEOUT_MS,
  });
  return async (mail) => {
    // As an object, an address with a comma in it stays one recipient.
    await transport.sendMail({ ...mail, from: smtp.from, to: { name: "", address: mail.to } });
  };
}

function printMail({ to, subject, text }: Mail): Promise<void> {
  const lines = [`To: ${to.replace(/\p{Cc}/gu, "?")}`, `Subject: ${subject}`, "", ...text.split("\n")];
  console.log(["A mail, shown here because ASSAY_SMTP_URL is not set:", ...lines].join("\n  "));
  return Promise.resolve();
}
