-- Results that a client made elsewhere and wrote through the API. They have a table of their own, so no mean,
-- counter, reuse or charge can take them for ours.
create table public.imported_results (
  id uuid primary key default gen_random_uuid(),
  workspace_id uuid not null,
  run_id uuid not null,
  row_id uuid not null,
  config_id uuid not null,
  output text not null check (octet_length(output) <= 1048576),
  prompt text check (octet_length(prompt) <= 1048576),
  -- [{name, score, reason, cost, latency_ms}]
  scores jsonb not null check (private.is_json_list(scores, 20)),
  cost numeric check (cost between 0 and 1000000),
  latency_ms integer check (latency_ms >= 0),
  stop_reason text check (char_length(stop_reason) <= 200),
  comments text not null check (char_length(comments) <= 10000),
  created_at timestamptz not null default now(),
  updated_at timestamptz not null default now(),
  commented_by uuid,
  foreign key (workspace_id, row_id) references public.run_rows (workspace_id, id) on delete cascade,
  foreign key (workspace_id, config_id) references public.run_configs (workspace_id, id) on delete cascade
);
create index on public.imported_results (workspace_id, row_id);
create index on public.imported_results (config_id, workspace_id);
create trigger touch before update on public.imported_results for each row execute function private.touch();
call private.open_to_members('public.imported_results', '{select}');

create function private.stamp_comment() returns trigger
language plpgsql set search_path = '' as $$
begin
  if new.comments <> coalesce(old.comments, '') then new.commented_by := auth.uid(); end if;
  return new;
end $$;
create trigger stamp before insert or update on public.imported_results for each row execute function private.stamp_comment();

-- Leaves each score with its known fields and types, which is what every reader counts on.
create function private.imported_fields(p_fields jsonb) returns public.imported_results
language plpgsql stable set search_path = '' as $$
declare
  given public.imported_results := jsonb_populate_record(null::public.imported_results, p_fields);
begin
  select coalesce(jsonb_agg(to_jsonb(s)), '[]') into given.scores
  from jsonb_to_recordset(given.scores) s(name text, score float8, reason text, cost float8, latency_ms integer);
  if jsonb_path_exists(given.scores, '$[*] ? (@.name == null || @.score < 0 || @.score > 1
    || @.score.type() == "string" || @.cost.type() == "string")') then
    raise sqlstate 'PT400' using message = 'Each score needs a name and a value from 0 to 1.';
  end if;
  given.output := coalesce(given.output, '');
  given.comments := coalesce(given.comments, '');
  return given;
end $$;

create function public.import_result(p_row uuid, p_config uuid, p_fields jsonb) returns uuid
language plpgsql security definer set search_path = '' as $$
declare
  sample constant public.run_rows := private.my_run_row(p_row);
  given public.imported_results := private.imported_fields(p_fields);
begin
  perform private.require_role(sample.workspace_id, 'editor');
  if not exists (select 1 from public.run_configs where id = p_config and run_id = sample.run_id) then
    raise sqlstate 'PT404' using message = 'Config not found';
  end if;
  if exists (select 1 from public.results where id = given.id and workspace_id = sample.workspace_id) then
    raise sqlstate 'PT409' using message = 'An object with this id already exists.';
  end if;
  -- A page holds its samples' results whole.
  if (select count(*) from public.imported_results where workspace_id = sample.workspace_id and row_id = sample.id) >= 320 then
    raise sqlstate 'PT400' using message = 'This sample has 320 imported results, which is the limit.';
  end if;
  insert into public.imported_results (id, workspace_id, run_id, row_id, config_id,
    output, prompt, scores, cost, latency_ms, stop_reason, comments)
  values (coalesce(given.id, gen_random_uuid()), sample.workspace_id, sample.run_id, sample.id, p_config,
    given.output, given.prompt, given.scores, given.cost, given.latency_ms, given.stop_reason, given.comments)
  returning id into given.id;
  return given.id;
end $$;
call private.allow_only('public.import_result', 'authenticated');

create function public.update_imported_result(p_imported_result uuid, p_fields jsonb) returns void
language plpgsql security definer set search_path = '' as $$
begin
  perform private.refuse_reviewer(workspace_id) from public.imported_results where id = p_imported_result;
  update public.imported_results set (output, prompt, scores, cost, latency_ms, stop_reason, comments) = (
    select g.output, g.prompt, g.scores, g.cost, g.latency_ms, g.stop_reason, g.comments from private.imported_fields(p_fields) g)
  where id = p_imported_result and workspace_id = any (array(select private.editable_workspaces()));
  if not found then raise sqlstate 'PT404' using message = 'Result not found'; end if;
end $$;
call private.allow_only('public.update_imported_result', 'authenticated');
