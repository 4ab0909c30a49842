import { readDataUrl, readReference } from "@domain/attachments/source.ts";
import { skipToken, useQuery } from "@tanstack/react-query";
import { use, useEffect, useState } from "react";
import { FileStore } from "./file-store.ts";

interface Picture {
  /** Undefined while it loads, and when there is none to show. */
  url: string | undefined;
  pages: number;
  problem: string | undefined;
}

/** A page of a file as a picture. Nothing is fetched until it is wanted. */
export function usePicture(source: string, page: number, isWanted = true): Picture {
  const store = use(FileStore);
  const hash = readReference(source)?.hash;
  const { data, error } = useQuery({
    queryKey: ["files", hash, page],
    queryFn: store && hash && isWanted ? () => store.fetch(hash, page) : skipToken,
    staleTime: Infinity,
    gcTime: 30_000,
  });
  const [shown, setShown] = useState<{ blob: Blob; url: string }>();
  useEffect(() => {
    if (!data) return undefined;
    const url = URL.createObjectURL(data.blob);
    queueMicrotask(() => setShown({ blob: data.blob, url }));
    return () => URL.revokeObjectURL(url);
  }, [data]);

  if (readDataUrl(source)?.type.startsWith("image/")) return { url: source, pages: 1, problem: undefined };
  return {
    url: shown?.blob === data?.blob ? shown?.url : undefined,
    pages: data?.pages ?? 0,
    problem: error?.message,
  };
}
