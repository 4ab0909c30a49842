import { useQuery, type UseQueryResult } from "@tanstack/react-query";
import { callApi } from "./api.ts";

/** The parts of JSON Schema and OpenAPI 3.1 that the server's document uses. */
export interface ApiSchema {
  $ref?: string;
  type?: string | string[];
  format?: string;
  description?: string;
  default?: unknown;
  const?: unknown;
  enum?: unknown[];
  minimum?: number;
  maximum?: number;
  maxLength?: number;
  maxItems?: number;
  items?: ApiSchema;
  properties?: Record<string, ApiSchema>;
  required?: string[];
  additionalProperties?: ApiSchema | boolean;
  allOf?: ApiSchema[];
  anyOf?: ApiSchema[];
  oneOf?: ApiSchema[];
}

export interface ApiPayload {
  description?: string;
  content?: Record<string, { schema?: ApiSchema }>;
}

export interface ApiOperation {
  tags?: string[];
  summary?: string;
  description?: string;
  security?: unknown[];
  parameters?: Array<{ name: string; in: string; required?: boolean; schema?: ApiSchema }>;
  requestBody?: ApiPayload;
  responses: Record<string, ApiPayload>;
}

export interface ApiDocument {
  paths: Record<string, Record<string, ApiOperation>>;
  components: { schemas: Record<string, ApiSchema> };
}

export function useApiDocument(): UseQueryResult<ApiDocument> {
  return useQuery({
    queryKey: ["api-document"],
    queryFn: () => callApi<ApiDocument>("GET", "/openapi.json"),
    staleTime: Infinity,
  });
}
