import { useEffect } from "react";
import { queryClient } from "@/data/query-client.ts";
import { RequestError } from "@/data/request-error.ts";
import { useToast } from "@/ui/states/use-toast.tsx";

/** Every mutation that names its failure gets a toast with the cause, even after its screen has closed. */
export function FailureToasts(): null {
  const toast = useToast();
  useEffect(
    () =>
      queryClient.getMutationCache().subscribe((event) => {
        if (event.type !== "updated" || event.action.type !== "error") return;
        const failure = event.mutation.meta?.failure;
        const error: unknown = event.action.error;
        if (error instanceof RequestError && error.code === "account_limit_reached") {
          toast({ type: "error", message: error.message, link: { to: "/account", label: "Go to Account" } });
          return;
        }
        if (!failure) return;
        const cause = error instanceof Error ? error.message : "";
        toast({ type: "error", message: `${failure}${failure.endsWith(".") ? "" : ":"} ${cause}` });
      }),
    [toast],
  );
  return null;
}
