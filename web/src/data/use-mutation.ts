import {
  hashKey,
  useMutation as usePlainMutation,
  type MutateOptions,
  type UseMutationOptions,
  type UseMutationResult,
} from "@tanstack/react-query";
import { useCallback, useRef } from "react";

/**
 * TanStack's hook, except that a call which repeats the one under way joins it and sends nothing.
 * `isPending` cannot do this, since it is true only from the next render.
 */
export function useMutation<Data = unknown, Failure = Error, Variables = void, Context = unknown>(
  options: UseMutationOptions<Data, Failure, Variables, Context>,
): UseMutationResult<Data, Failure, Variables, Context> {
  type Callbacks = MutateOptions<Data, Failure, Variables, Context>;
  const mutation = usePlainMutation(options);
  const send = mutation.mutateAsync as (variables: Variables, callbacks?: Callbacks) => Promise<Data>;
  // Only the latest counts: on, off, on is three changes.
  const latest = useRef<{ variables: Variables; answer: Promise<Data> }>(null);

  const mutateAsync = useCallback(
    (variables: Variables, callbacks?: Callbacks) => {
      const pending = latest.current;
      if (pending && hashKey([pending.variables]) === hashKey([variables])) return pending.answer;
      const answer = send(variables, callbacks).finally(() => {
        if (latest.current?.answer === answer) latest.current = null;
      });
      latest.current = { variables, answer };
      return answer;
    },
    [send],
  );
  const mutate = useCallback(
    (variables: Variables, callbacks?: Callbacks) => {
      mutateAsync(variables, callbacks).catch(() => undefined);
    },
    [mutateAsync],
  );

  return { ...mutation, mutate, mutateAsync } as UseMutationResult<Data, Failure, Variables, Context>;
}
