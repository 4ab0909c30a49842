import { useQuery } from "@tanstack/react-query";
import { useSession } from "../accounts/sign-in/session.ts";
import { supabase } from "../client.ts";
import { unwrap } from "../request-error.ts";
import { readAll } from "../tables.ts";
import { workspaceKeys } from "./keys.ts";
import { useWorkspace } from "./queries.ts";

async function fetchNames(): Promise<Map<string, string>> {
  const authors = await readAll(async (from, to) =>
    unwrap(await supabase().from("authors").select("user_id, name").order("user_id").range(from, to)),
  );
  return new Map(authors.map(({ user_id, name }) => [user_id, name]));
}

/** Names whoever is or was a member, and the user as "you". Undefined while the name is not known. */
export function useAuthorName(): (userId: string | null) => string | undefined {
  const ownId = useSession().user?.id;
  const { data } = useQuery({
    queryKey: workspaceKeys.authors,
    queryFn: fetchNames,
    enabled: !useWorkspace().personal,
  });
  return (userId) => (userId === ownId ? "you" : data?.get(userId ?? ""));
}

/** " by Ada", to follow a time. It is empty for someone who works alone. */
export function useByline(): (userId: string | null) => string {
  const { personal } = useWorkspace();
  const nameOf = useAuthorName();
  return (userId) => {
    const name = nameOf(userId);
    return personal || name === undefined ? "" : ` by ${name}`;
  };
}

/** Who changed something while the user was editing it, as in "Changed by Ada". */
export function useChangedBy(): (userId: string | null) => string {
  const ownId = useSession().user?.id;
  const nameOf = useAuthorName();
  return (userId) =>
    userId === null || userId === ownId ? "in another tab" : `by ${nameOf(userId) ?? "a colleague"}`;
}
