-- A model's thinking is kept beside its output, and is never scored. It is null when the model showed none.
alter table public.results add column thinking text;
alter table public.prompt_calls add column thinking text;

create or replace function private.store_results(p_handed private.handed_job[]) returns void
language plpgsql set search_path = '' as $$
declare
  stored uuid[];
begin
  with inserted as (
    insert into public.results (workspace_id, run_id, row_id, config_id, repeat, output, error, stop_reason, sent,
      input_tokens, output_tokens, reasoning_tokens, cost, latency_ms, simulated, call_key, thinking)
    select (h.job).workspace_id, (h.job).run_id, (h.job).row_id, (h.job).config_id, (h.job).repeat,
      h.outcome ->> 'output', h.outcome ->> 'error', h.outcome ->> 'stop_reason', h.outcome -> 'sent',
      (h.outcome #>> '{usage,input}')::integer, (h.outcome #>> '{usage,output}')::integer,
      (h.outcome #>> '{usage,reasoning}')::integer, h.cost, (h.outcome ->> 'latency_ms')::integer, h.simulated,
      (h.job).call_key, h.outcome ->> 'thinking'
    from unnest(p_handed) h where h.kind in ('finished', 'failed') and (h.job).result_id is null
    returning id)
  select array_agg(id) into stored from inserted;
  if stored is not null then perform private.queue_scoring(stored); end if;
end $$;

create or replace function private.queue_generations(p_run public.runs, p_from integer, p_until integer) returns void
language plpgsql set search_path = '' as $$
begin
  with cells as materialized (
    select r.id as row_id, r.position, c.id as config_id, c.position as config_position, n as repeat, c.provider, c.model,
      p.size_bytes + r.size_bytes + 200 as input_bound, (c.parameters ->> 'maxTokens')::integer as output_bound,
      -- The repeat is in the key, so that repeats stay distinct calls.
      md5(c.call_key || n || array(select r.variable_values ->> name from unnest(p.variables) name)::text
        || case when r.variable_values ?& p.variables then '' else r.variable_values::text end)::uuid as call_key
    from public.run_rows r
    join public.run_configs c on c.workspace_id = p_run.workspace_id and c.run_id = p_run.id
    join public.run_prompts p on p.id = c.prompt_id
    cross join generate_series(0, p_run.repeats - 1) n
    where r.workspace_id = p_run.workspace_id and r.run_id = p_run.id and r.position >= p_from and r.position < p_until
      and (c.row_limit is null or r.position < c.row_limit)
  ), lacking as materialized (
    select cell.*, case when p_run.reuse then (
      select id from public.results
      where call_key = cell.call_key and output is not null and workspace_id = p_run.workspace_id and run_id <> p_run.id
        -- Older runs hold outputs that were broken off, or that have their thinking in them.
        and coalesce(stop_reason, '') !~ '^(content_filter|error)' and output !~ '^\s*<think>'
      order by created_at desc limit 1) end as earlier_id
    from cells cell
    where (
      select true from public.results
      where row_id = cell.row_id and workspace_id = p_run.workspace_id and config_id = cell.config_id and repeat = cell.repeat
      union all
      select true from public.jobs
      where run_id = p_run.id and workspace_id = p_run.workspace_id and row_position = cell.position
        and config_id = cell.config_id and repeat = cell.repeat
      limit 1) is null
  ), queued as (
    insert into public.jobs (workspace_id, run_id, row_id, row_position, config_id, repeat, provider, model,
      input_bound, output_bound, call_key)
    select p_run.workspace_id, p_run.id, row_id, position, config_id, repeat, provider, model, input_bound, output_bound, call_key
    from lacking where earlier_id is null order by position, repeat, config_position
  ), copied as (
    insert into public.results (workspace_id, run_id, row_id, config_id, repeat, output, thinking, stop_reason, sent,
      input_tokens, output_tokens, reasoning_tokens, latency_ms, simulated, call_key, reused, cost, original_cost)
    select p_run.workspace_id, p_run.id, l.row_id, l.config_id, l.repeat, e.output, e.thinking, e.stop_reason, e.sent,
      e.input_tokens, e.output_tokens, e.reasoning_tokens, e.latency_ms, e.simulated, e.call_key, true, 0,
      case when e.reused then e.original_cost else e.cost end
    from lacking l join public.results e on e.id = l.earlier_id
    returning 1)
  update public.runs set finished_calls = finished_calls + (select count(*) from copied)
  where id = p_run.id and exists (select from copied);
end $$;

create or replace function private.forget_call_texts() returns trigger
language plpgsql security definer set search_path = '' as $$
begin
  update public.prompt_calls set variable_values = null, output = null, thinking = null
  where workspace_id = new.workspace_id and saved_prompt_id = new.id and variable_values is not null;
  return null;
end $$;

create or replace function public.end_prompt_call(p_charge jsonb, p_call jsonb) returns numeric
language plpgsql security definer set search_path = '' as $$
declare
  charged constant numeric := public.settle_call(p_charge);
begin
  insert into public.prompt_calls (workspace_id, saved_prompt_id, version, variable_values, output, error, stop_reason,
    cost, latency_ms, simulated, thinking)
  select s.workspace_id, s.id, c.version, case when s.keep_calls then c.variable_values end, case when s.keep_calls then c.output end,
    c.error, c.stop_reason, charged, c.latency_ms, coalesce(c.simulated, false), case when s.keep_calls then c.thinking end
  from jsonb_populate_record(null::public.prompt_calls, p_call) c join public.saved_prompts s on s.id = c.saved_prompt_id
  for share of s;
  return charged;
end $$;
