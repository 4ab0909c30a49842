import { readdirSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { z } from "zod";
import { SIGN_IN_FIELDS, toSignInSettings } from "../../cli/sign-in-settings.ts";
import { composeMail } from "../../supabase/local/auth/mail-template.ts";

const read = (env: object) => toSignInSettings(z.object(SIGN_IN_FIELDS).parse(env));

test.each([
  [{ ASSAY_SMTP_URL: "smtp://127.0.0.1:25" }, "ASSAY_SMTP_FROM must be set"],
  [{ ASSAY_SMTP_URL: "https://mail.example.test" }, "must look like smtp://"],
  [{ ASSAY_GOOGLE_CLIENT_SECRET: "secret" }, "ASSAY_GOOGLE_CLIENT_ID must be set"],
  [{ ASSAY_CONFIRM_EMAIL: "maybe" }, "must be true or false"],
])("%o is refused", (env, message) => {
  expect(() => read(env)).toThrow(message);
});

test.each(readdirSync("supabase/templates"))(
  "hosted Supabase sends %s under the same subject",
  async (file) => {
    const name = file.replace(".html", "");
    const { subject } = await composeMail(name, "owner@example.test", {});
    expect(readFileSync("supabase/config.toml", "utf8")).toContain(
      `[auth.email.template.${name}]\nsubject = "${subject}"\ncontent_path = "./supabase/templates/${file}"`,
    );
  },
);
