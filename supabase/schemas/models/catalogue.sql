-- The model catalogue: what each model accepts, when it is shut down, and its prices by date.
create table public.models (
  provider text not null check (provider ~ '^[a-z][a-z0-9-]{0,39}$'),
  id text not null check (char_length(id) between 1 and 200),
  name text not null check (char_length(name) between 1 and 200),
  -- From least to most. Empty for a model that takes no reasoning effort.
  reasoning_efforts text[] not null default '{}'
    check (reasoning_efforts <@ '{none,minimal,low,medium,high,xhigh}'),
  -- Temperature and top_p.
  takes_sampling text not null default 'always' check (takes_sampling in ('always', 'without_reasoning', 'never')),
  takes_tools text not null default 'always' check (takes_tools in ('always', 'without_reasoning', 'never')),
  takes_penalties boolean not null default true,
  takes_stop boolean not null default true,
  takes_seed boolean not null default true,
  max_output_tokens integer check (max_output_tokens > 0),
  shutdown_date date,
  successor text check (char_length(successor) <= 200),
  primary key (provider, id)
);
call private.close_table('public.models');
grant select on public.models to authenticated;
grant select on public.models to service_role;
create policy "users select" on public.models for select to authenticated using (true);

-- Without the date or revision of a snapshot. `undated` in domain/model.ts is the same.
create function private.undated(p_model text) returns text
language sql immutable set search_path = '' as $$
  select regexp_replace(p_model, '-(\d{4}-\d\d-\d\d|\d{8}|\d\d-\d\d|\d\d-\d{4}|00\d)$', '')
$$;

-- The catalogue's entry for a model, or for the one that it is a snapshot of. Null when there is none.
create function private.catalogue_entry(p_provider text, p_model text) returns jsonb
language plpgsql stable set search_path = '' as $$
begin
  return (
    select to_jsonb(m) || jsonb_build_object('id', p_model) from public.models m
    where m.provider = p_provider and m.id in (p_model, private.undated(p_model))
    order by m.id = p_model desc limit 1);
end $$;
