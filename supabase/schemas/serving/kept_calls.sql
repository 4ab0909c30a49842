-- What is done with a saved prompt's calls afterwards: feedback, search, and making samples of them.

-- A key that p_feedback lacks stays as it was. Reviewers may give it too.
create function public.give_feedback(p_call uuid, p_feedback jsonb, p_user uuid, p_reach uuid default null) returns void
language plpgsql security definer set search_path = '' as $$
declare
  call public.prompt_calls;
  keeps boolean;
begin
  select s.keep_calls into keeps from public.prompt_calls c join public.saved_prompts s on s.id = c.saved_prompt_id
  where c.id = p_call and c.workspace_id = coalesce(p_reach, c.workspace_id)
    and exists (select from public.workspace_members where workspace_id = c.workspace_id and user_id = p_user)
  for share of s;
  if not found then raise sqlstate 'PT404' using message = 'Call not found'; end if;
  update public.prompt_calls set
    feedback_score = case when p_feedback ? 'score' then (p_feedback ->> 'score')::double precision else feedback_score end,
    comment = case when keeps and p_feedback ? 'comment' then p_feedback ->> 'comment' else comment end,
    correction = case when keeps and p_feedback ? 'correction' then p_feedback ->> 'correction' else correction end
  where id = p_call returning * into call;
  perform private.count_in_experiment(call, 'feedback', call.feedback_score);
end $$;
call private.allow_only('public.give_feedback', 'service_role');

-- {total, items}, newest first. With no filter, the total comes from the daily sums, and a page costs the same at any size.
create function public.list_prompt_calls(p_saved uuid, p_filter jsonb, p_limit integer, p_offset integer) returns jsonb
language plpgsql stable security definer set search_path = '' set jit = off set plan_cache_mode = force_custom_plan as $$
declare
  saved constant public.saved_prompts := private.my_saved_prompt(p_saved);
  needle constant text := lower(p_filter ->> 'search');
  f record;
begin
  select * into f from jsonb_to_record(p_filter)
    as given(version integer, max_score double precision, max_feedback double precision, has_feedback boolean, has_error boolean);
  return (
    with found as not materialized (
      select * from public.prompt_calls c
      where workspace_id = saved.workspace_id and saved_prompt_id = saved.id
        and (f.version is null or c.version = f.version) and (f.max_score is null or score <= f.max_score)
        and (f.max_feedback is null or feedback_score <= f.max_feedback) and (f.has_error is null or (error is not null) = f.has_error)
        and (f.has_feedback is null or (num_nonnulls(feedback_score, comment, correction) > 0) = f.has_feedback)
        and (needle is null or strpos(lower(concat_ws(chr(10), id, output, error, comment, correction)), needle) > 0
          or exists (select from jsonb_each_text(variable_values) cell where strpos(lower(cell.value), needle) > 0)))
    select jsonb_build_object(
      'total', case p_filter
        when '{}' then (select coalesce(sum(stored), 0) from public.call_days where workspace_id = saved.workspace_id and saved_prompt_id = saved.id)
        else (select count(*) from found) end,
      'items', array(select to_jsonb(page) from (select * from found order by created_at desc, id limit least(p_limit, 1000) offset p_offset) page)));
end $$;
call private.allow_only('public.list_prompt_calls', 'authenticated');

-- A correction is the expected answer. Gives how many were added.
-- It passes over a call that failed, one whose inputs were not kept, and inputs that the
-- dataset or a later chosen call has already, since a repeated row would count twice in every mean.
create function public.add_calls_to_dataset(p_saved uuid, p_calls jsonb, p_dataset uuid, p_output_column text default null)
returns integer
language plpgsql set search_path = '' as $$
declare
  added integer;
begin
  perform 1 from public.saved_prompts where id = p_saved;
  if not found then raise sqlstate 'PT404' using message = 'Saved prompt not found'; end if;
  perform private.refuse_reviewer(workspace_id) from public.datasets where id = p_dataset;
  perform 1 from public.datasets where id = p_dataset for no key update;
  if not found then raise sqlstate 'PT404' using message = 'Dataset not found'; end if;
  if exists (select 1 from public.prompt_calls where p_calls ? id::text and saved_prompt_id = p_saved and variable_values ? p_output_column) then
    raise sqlstate 'PT400' using message = format('"%s" is one of the inputs. Choose another column for the output.', p_output_column);
  end if;

  with chosen as materialized (
    select distinct on (variable_values) id, variable_values, output, correction, created_at,
      (select key from jsonb_each_text(variable_values) order by length(value) desc, key limit 1) as longest
    from public.prompt_calls
    where id = any (array(select jsonb_array_elements_text(p_calls)::uuid)) and saved_prompt_id = p_saved
      and variable_values is not null and error is null
    order by variable_values, correction is null, created_at desc
  ), known as materialized (
    -- Matching on one cell first lets this be a hash join, where containment alone would try every pair.
    select c.id from public.dataset_rows r
    cross join lateral jsonb_each_text(r.variable_values) cell
    join chosen c on c.longest = cell.key and c.variable_values ->> c.longest = cell.value
    where r.dataset_id = p_dataset and r.variable_values @> c.variable_values
  )
  insert into public.dataset_rows (workspace_id, dataset_id, variable_values)
  select d.workspace_id, d.id, c.variable_values
    || case when p_output_column is not null then jsonb_build_object(p_output_column, coalesce(c.correction, c.output, ''))
      when c.correction is not null and not c.variable_values ? 'expected' then jsonb_build_object('expected', c.correction) else '{}' end
  from chosen c, public.datasets d
  where d.id = p_dataset and c.id not in (select id from known)
  order by c.created_at;
  get diagnostics added = row_count;
  return added;
end $$;
call private.allow_only('public.add_calls_to_dataset', 'authenticated');
