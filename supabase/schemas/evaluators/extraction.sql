-- The extraction report: how often each field of a json_fields check was right.

create function private.checked_fields(p_config uuid, p_evaluator uuid)
returns table (result_id uuid, row_id uuid, fields jsonb)
language sql stable set search_path = '' set enable_hashjoin = on set enable_nestloop = off set jit = off as $$
  select r.id, r.row_id, s.fields from public.results r
  join public.scores s on s.workspace_id = r.workspace_id and s.result_id = r.id and s.evaluator_id = p_evaluator
  where r.config_id = p_config and s.fields is not null
$$;
call private.allow_only('private.checked_fields', 'authenticated');

-- The 200 fields that most rows expect. Repeats are averaged within their row first.
create function public.field_sums(p_config uuid, p_evaluator uuid) returns jsonb
language sql stable set search_path = '' set jit = off as $$
  select coalesce(jsonb_agg(to_jsonb(sums) order by field collate "C"), '[]') from (
    select field, count(*) as rows, sum(share) as sum, sum(share * share) as squares, sum(wrong) as wrong from (
      select f.key as field, avg((f.value = 'true')::integer) as share, count(*) filter (where f.value <> 'true') as wrong
      from private.checked_fields(p_config, p_evaluator) c, jsonb_each(c.fields) f group by f.key, c.row_id) by_row
    group by field order by count(*) desc, field limit 200) sums
$$;
call private.allow_only('public.field_sums', 'authenticated');

-- Ten of the outputs that have a field wrong, in row order.
create function public.wrong_field_rows(p_config uuid, p_evaluator uuid, p_field text, p_offset integer default 0) returns jsonb
language sql stable set search_path = '' set jit = off as $$
  select coalesce(jsonb_agg(private.output_excerpt(result_id) order by number, result_id), '[]') from (
    select c.result_id, coalesce(w.source_position, w.position) as number
    from private.checked_fields(p_config, p_evaluator) c join public.run_rows w on w.id = c.row_id
    where c.fields -> p_field = 'false' order by number, c.result_id offset greatest(p_offset, 0) limit 10) page
$$;
call private.allow_only('public.wrong_field_rows', 'authenticated');
