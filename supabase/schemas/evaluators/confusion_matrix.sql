-- What an exact match compared for each output of one configuration. The labels are null until it is scored.
create function private.compared_labels(p_config uuid, p_evaluator uuid)
returns table (result_id uuid, expected text, given text, row_id uuid)
language sql stable set search_path = '' set enable_hashjoin = on set enable_nestloop = off set jit = off as $$
  select r.id, s.expected_label, s.given_label, r.row_id
  from public.results r
  left join public.scores s on s.workspace_id = r.workspace_id and s.result_id = r.id and s.evaluator_id = p_evaluator
  where r.config_id = p_config
$$;
call private.allow_only('private.compared_labels', 'authenticated');

-- Null unless the expected values are a set of labels: 2 to 150 short ones that, beyond ten, are not all different.
-- A cell is [expected, given, count], by index in `labels`; given is null for an output that is no label.
create function public.confusion_matrix(p_config uuid, p_evaluator uuid) returns jsonb
language sql stable set search_path = '' set enable_hashjoin = on set jit = off as $$
  with compared as materialized (
    select * from private.compared_labels(p_config, p_evaluator)
  ), labels as materialized (
    select expected as label, row_number() over (order by expected collate "C") - 1 as index,
      count(distinct row_id) as rows
    from compared where expected is not null group by expected
  ), cells as (
    select e.index as expected, g.index as given, count(*) as outputs
    from compared c join labels e on e.label = c.expected left join labels g on g.label = c.given
    group by e.index, g.index
  )
  select jsonb_build_object(
    'labels', jsonb_agg(label order by index),
    'cells', (select jsonb_agg(jsonb_build_array(expected, given, outputs) order by expected, given) from cells),
    'unscored', (select count(*) from compared where expected is null))
  from labels
  having count(*) between 2 and 150 and max(char_length(label)) <= 100 and (count(*) <= 10 or max(rows) > 1)
$$;
call private.allow_only('public.confusion_matrix', 'authenticated');

create function private.excerpt(whole text) returns text
language sql immutable set search_path = '' as $$
  select left(whole, 1000) || case when char_length(whole) > 1000 then '…' else '' end
$$;
call private.allow_only('private.excerpt', 'authenticated');

-- An output with its row, for a report's list. A cell that is a small picture stays whole.
create function private.output_excerpt(p_result uuid) returns jsonb
language sql stable set search_path = '' as $$
  select jsonb_build_object(
    'id', r.id, 'position', w.position, 'number', coalesce(w.source_position, w.position) + 1, 'output', private.excerpt(r.output),
    'values', (
      select coalesce(jsonb_agg(
        jsonb_build_array(name, case when cell like 'data:%' then cell else private.excerpt(cell) end) order by place), '[]')
      from unnest(run.columns) with ordinality as c (name, place), coalesce(w.variable_values ->> name, '') cell))
  from public.results r join public.run_rows w on w.id = r.row_id join public.runs run on run.id = r.run_id
  where r.id = p_result
$$;
call private.allow_only('private.output_excerpt', 'authenticated');

-- One page of a cell's outputs, in row order. Without p_given, those that are no label.
create function public.confusion_rows(
  p_config uuid, p_evaluator uuid, p_expected text, p_given text default null,
  p_offset integer default 0, p_limit integer default 10)
returns jsonb language sql stable set search_path = '' set jit = off as $$
  with compared as materialized (
    select * from private.compared_labels(p_config, p_evaluator)
  ), page as materialized (
    select c.result_id, coalesce(w.source_position, w.position) + 1 as number
    from compared c join public.run_rows w on w.id = c.row_id
    where c.expected = p_expected and case
      when p_given is null then c.given not in (select distinct expected from compared where expected is not null)
      else c.given = p_given end
    order by number, c.result_id offset greatest(p_offset, 0) limit least(greatest(p_limit, 1), 20)
  )
  select coalesce(jsonb_agg(private.output_excerpt(result_id) order by number, result_id), '[]') from page
$$;
call private.allow_only('public.confusion_rows', 'authenticated');
