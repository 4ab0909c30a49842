-- Generated from supabase/schemas by `npm run db:migration`.

set check_function_bodies = off;

CREATE OR REPLACE FUNCTION private.are_parameters(value jsonb)
 RETURNS boolean
 LANGUAGE sql
 IMMUTABLE
 SET search_path TO ''
AS $function$
  select jsonb_typeof(value) = 'object' and octet_length(value::text) <= 10000
    and coalesce(jsonb_typeof(value -> 'maxTokens') = 'number' and value ->> 'maxTokens' ~ '^[1-9][0-9]{0,5}$', false)
    and not jsonb_path_exists(value, '$ ? (
      @.maxTokens > 128000 || @.temperature < 0 || @.temperature > 2 || @.topP < 0 || @.topP > 1
      || @.frequencyPenalty < -2 || @.frequencyPenalty > 2 || @.presencePenalty < -2 || @.presencePenalty > 2
      || @.seed < -9007199254740991 || @.seed > 9007199254740991)')
$function$;

reset check_function_bodies;
