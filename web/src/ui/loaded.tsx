import type { ComponentProps, ReactNode } from "react";
import { LoadError } from "./load-error.tsx";
import { Loading } from "./loading.tsx";

interface Props<Data> {
  query: ComponentProps<typeof LoadError>["query"] & { data: Data | undefined };
  /** The title of the error. */
  failure: string;
  children: (data: Data) => ReactNode;
}

/** A query's spinner, its error or its data. An error hides older data, which may no longer be true. */
export function Loaded<Data>({ query, failure, children }: Props<Data>): ReactNode {
  if (query.error) return <LoadError title={failure} query={query} />;
  return query.data === undefined ? <Loading /> : children(query.data);
}
