import {
  confusionMatrixSchema,
  type ConfusionCell,
  type ConfusionMatrix,
} from "@domain/evaluators/classifier.ts";
import { fieldAccuracies, type FieldAccuracy } from "@domain/evaluators/extraction.ts";
import { keepPreviousData, useQuery, type UseQueryResult } from "@tanstack/react-query";
import { z } from "zod";
import { supabase } from "../../client.ts";
import { unwrap } from "../../request-error.ts";
import { runKeys } from "../keys.ts";

export const CELL_ROWS_PER_PAGE = 10;

/** One configuration of a run, as one check saw it. */
export interface Classifier {
  runId: string;
  configId: string;
  evaluatorId: string;
}

const cellRowSchema = z.object({
  id: z.string(),
  number: z.number(),
  output: z.string(),
  values: z.array(z.tuple([z.string(), z.string()])),
});
export type CellRow = z.infer<typeof cellRowSchema>;

function keyOf({ runId, configId, evaluatorId }: Classifier): string[] {
  return [...runKeys.outcome(runId), "classifier", configId, evaluatorId];
}

/** Null when the expected values are not a small set of labels. */
export function useConfusionMatrix(classifier: Classifier): UseQueryResult<ConfusionMatrix | null> {
  const ids = { p_config: classifier.configId, p_evaluator: classifier.evaluatorId };
  return useQuery({
    queryKey: keyOf(classifier),
    queryFn: async () =>
      confusionMatrixSchema.nullable().parse(unwrap(await supabase().rpc("confusion_matrix", ids))),
  });
}

/** Pages count from 1. */
export function useCellRows(
  classifier: Classifier,
  { expected, given }: ConfusionCell,
  page: number,
): UseQueryResult<CellRow[]> {
  return useQuery({
    queryKey: [...keyOf(classifier), expected, given, page],
    queryFn: async () => {
      const answer = await supabase().rpc("confusion_rows", {
        p_config: classifier.configId,
        p_evaluator: classifier.evaluatorId,
        p_expected: expected,
        ...(given !== null && { p_given: given }),
        p_offset: (page - 1) * CELL_ROWS_PER_PAGE,
        p_limit: CELL_ROWS_PER_PAGE,
      });
      return z.array(cellRowSchema).parse(unwrap(answer));
    },
    placeholderData: keepPreviousData,
  });
}

export function useFieldAccuracies(check: Classifier): UseQueryResult<FieldAccuracy[]> {
  const ids = { p_config: check.configId, p_evaluator: check.evaluatorId };
  return useQuery({
    queryKey: keyOf(check),
    queryFn: async () => fieldAccuracies(unwrap(await supabase().rpc("field_sums", ids))),
  });
}

/** Pages count from 1. */
export function useWrongFieldRows(check: Classifier, field: string, page: number): UseQueryResult<CellRow[]> {
  const wanted = {
    p_config: check.configId,
    p_evaluator: check.evaluatorId,
    p_field: field,
    p_offset: (page - 1) * CELL_ROWS_PER_PAGE,
  };
  return useQuery({
    queryKey: [...keyOf(check), field, page],
    queryFn: async () =>
      z.array(cellRowSchema).parse(unwrap(await supabase().rpc("wrong_field_rows", wanted))),
    placeholderData: keepPreviousData,
  });
}
