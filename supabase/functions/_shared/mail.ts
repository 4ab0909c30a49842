export interface Mail {
  to: string;
  subject: string;
  text: string;
  html?: string;
}

export type SendMail = (mail: Mail) => Promise<void>;

const TIMEOUT_MS = 10_000;

export function smtpTransport({ url, from }: { url: string; from: string }): SendMail {
  return async (mail) => {
    // Most processes never send one.
    const { createTransport } = await import("nodemailer");
    const transport = createTransport({
      url,
      connectionTimeout: TIMEOUT_MS,
      greetingTimeout: TIMEOUT_MS,
      socketTimeout: TIMEOUT_MS,
    });
    // As an object, an address with a comma in it stays one recipient.
    await transport.sendMail({ ...mail, from, to: { name: "", address: mail.to } });
  };
}
