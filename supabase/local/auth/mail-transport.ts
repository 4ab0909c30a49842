import { type Mail, type SendMail, smtpTransport } from "../../functions/_shared/mail.ts";
import type { SmtpSettings } from "../process/messages.ts";

export function createMailTransport(smtp: SmtpSettings | undefined): SendMail {
  return smtp ? smtpTransport(smtp) : printMail;
}

function printMail({ to, subject, text }: Mail): Promise<void> {
  const lines = [`To: ${to.replace(/\p{Cc}/gu, "?")}`, `Subject: ${subject}`, "", ...text.split("\n")];
  console.log(["A mail, shown here because ASSAY_SMTP_URL is not set:", ...lines].join("\n  "));
  return Promise.resolve();
}
