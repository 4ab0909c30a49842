import { z } from "zod";
import { cleanText } from "../_shared/domain/text.ts";
import { pageQuery } from "../_shared/http/paging.ts";
import { json } from "../_shared/http/route.ts";

export const queryText = z.string().max(320).transform(cleanText);
export const searchQuery = pageQuery.extend({ search: queryText.default("") });

/** The answer of a command that has nothing else to return. */
export const confirmation = { 200: json(z.object({ message: z.string() })) };
