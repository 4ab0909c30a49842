-- The check of a reply's tool calls.

alter table public.evaluators
  drop constraint evaluators_type_check,
  add constraint evaluators_type_check
    check (type in ('judge', 'exact', 'contains', 'regex', 'json', 'schema', 'json_fields', 'number', 'length', 'tool_call'));
