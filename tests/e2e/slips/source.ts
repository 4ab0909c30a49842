import { readdirSync, readFileSync } from "node:fs";

const SOURCE = new URL("../../../web/src/", import.meta.url);
const FUNCTION = /^(?:export )?(?:async )?function (\w+)[(<][^]*?^\}$/gm;

/** Each source file of the web app, as its path and its text. */
const FILES = readdirSync(SOURCE, { recursive: true, encoding: "utf8" })
  .filter((path) => /\.tsx?$/.test(path))
  .map((path) => ({ path, text: readFileSync(new URL(path, SOURCE), "utf8") }));

const callOf = (name: string) => new RegExp(`\\b${name}[(<]`);

/** A file's path for each dialog in it. The frames in ui/dialogs count where they are used. */
export function dialogsInSource(): string[] {
  const frames = FILES.filter(({ path }) => /^ui\/dialogs\/.*\.tsx$/.test(path));
  const names = frames.flatMap(({ text }) => text.match(/(?<=^export function )[A-Z]\w+/gm) ?? []);
  const dialog = new RegExp(`<(${["Modal", "Drawer", ...names].join("|")})\\b|\\b[mM]odal\\.\\w+\\(`, "g");
  return FILES.filter((file) => !frames.includes(file)).flatMap(({ path, text }) =>
    [...text.matchAll(dialog)].map(() => path),
  );
}

/** The exported functions that make a mutation, themselves or through one that their file keeps private. */
export function mutationsInSource(): string[] {
  return FILES.filter(({ path }) => path !== "data/use-mutation.ts").flatMap(({ text }) => {
    const functions = [...text.matchAll(FUNCTION)].map(([body, name]) => ({ body, name }));
    const makers = functions.filter(({ body }) => callOf("useMutation").test(body));
    const helpers = makers.filter(({ body }) => !body.startsWith("export"));
    return functions
      .filter((one) => makers.includes(one) || helpers.some(({ name }) => callOf(name).test(one.body)))
      .filter(({ body }) => body.startsWith("export"))
      .map(({ name }) => name);
  });
}

/** The files outside the data layer that call this function. */
export function callersOf(name: string): string[] {
  return FILES.filter(({ path, text }) => !path.startsWith("data/") && callOf(name).test(text)).map(
    ({ path }) => path,
  );
}
