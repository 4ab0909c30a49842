import type { ComponentProps, ReactNode } from "react";
import { LoadError } from "./load-error.tsx";
import { Loading } from "./loading.tsx";

interface Props<Data> {
  query: ComponentProps<typeof LoadError>["query"] & { data: Data | undefined };
  /** The title of the error. */
  failure: string;
  /** For a form, whose input a failed refetch must not throw away. */
  keepsData?: boolean;
  children: (data: Data) => ReactNode;
}

/** A query's spinner, its error or its data. An error hides older data, which may no longer be true. */
export function Loaded<Data>({ query, failure, keepsData = false, children }: Props<Data>): ReactNode {
  const { data, error } = query;
  return (
    <>
      {error ? <LoadError title={failure} query={query} /> : data === undefined && <Loading />}
      {data !== undefined && (keepsData || !error) && children(data)}
    </>
  );
}
