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

-- Dollars for a million tokens. A missing cache price means the input price.
create table public.model_prices (
  provider text not null,
  model text not null,
  effective_from date not null default '1970-01-01',
  input numeric not null check (input >= 0),
  cached_input numeric check (cached_input >= 0),
  cache_write numeric check (cache_write >= 0),
  output numeric not null check (output >= 0),
  -- Above this many input tokens, the factors apply to the whole request.
  long_context_above integer check (long_context_above > 0),
  long_input_factor numeric not null default 1 check (long_input_factor >= 1),
  long_output_factor numeric not null default 1 check (long_output_factor >= 1),
  primary key (provider, model, effective_from),
  foreign key (provider, model) references public.models on delete cascade on update cascade
);

create function private.price_of(p_provider text, p_model text, p_at timestamptz) returns public.model_prices
language plpgsql stable set search_path = '' as $$
begin
  return (
    select p from public.model_prices p
    where p.provider = p_provider and p.model = p_model and p.effective_from <= (p_at at time zone 'utc')::date
    order by p.effective_from desc limit 1);
end $$;

-- The only cost formula: reserving and settling both use it. Null when the price is unknown.
-- Cached and cache-write tokens are parts of the input tokens.
create function private.call_cost(
  price public.model_prices, input_tokens bigint, cached_tokens bigint, written_tokens bigint, output_tokens bigint
) returns numeric
language plpgsql immutable set search_path = '' as $$
declare
  is_long constant boolean := input_tokens > price.long_context_above;
begin
  return trim_scale(0.000001 * (
    (case when is_long then price.long_input_factor else 1 end) * (
      (input_tokens - cached_tokens - written_tokens) * price.input
      + cached_tokens * coalesce(price.cached_input, price.input)
      + written_tokens * coalesce(price.cache_write, price.input))
    + (case when is_long then price.long_output_factor else 1 end) * output_tokens * price.output));
end $$;

create function private.worst_case_cost(p_provider text, p_model text, input_bound bigint, output_bound bigint)
returns numeric
language plpgsql stable set search_path = '' as $$
declare
  price public.model_prices;
begin
  if p_provider = '_check' then return 0; end if;
  price := private.price_of(p_provider, p_model, now());
  price.input := greatest(price.input, price.cached_input, price.cache_write);
  return private.call_cost(price, input_bound, 0, 0, output_bound);
end $$;

call private.close_table('public.models');
call private.close_table('public.model_prices');
grant select on public.models, public.model_prices to authenticated;
grant select on public.models to service_role;
create policy "users select" on public.models for select to authenticated using (true);
create policy "users select" on public.model_prices for select to authenticated using (true);

revoke all on all routines in schema private from public;
