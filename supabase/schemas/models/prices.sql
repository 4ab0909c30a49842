-- What a call costs. Prices are in dollars for a million tokens.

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
call private.close_table('public.model_prices');
grant select on public.model_prices to authenticated;
create policy "users select" on public.model_prices for select to authenticated using (true);

create function private.price_of(p_provider text, p_model text, p_at timestamptz, p_connection text default null)
returns public.model_prices
language plpgsql stable set search_path = '' as $$
declare
  today constant date := (p_at at time zone 'utc')::date;
  -- Azure sells other makers' models at their prices.
  vendors constant text[] := case p_provider when 'azure' then '{azure,openai,anthropic}' else array[p_provider] end;
  entry record;
  quote public.quoted_prices;
  price public.model_prices;
  base text := p_model;
  named text;
begin
  select provider, id into entry from public.models where provider = p_provider and id = p_model;
  if not found then
    if p_connection not like 'platform:%' then
      base := coalesce((
        select m ->> 'base_model' from public.provider_connections c, jsonb_array_elements(c.models) m
        where c.id = p_connection::uuid and m ->> 'id' = p_model limit 1), p_model);
    end if;
    foreach named in array array[base, private.undated(base)] loop
      select provider, id into entry from public.models
      where provider = any (vendors) and id = named order by array_position(vendors, provider) limit 1;
      exit when found;

      select * into price from public.listed_prices
      where provider = any (vendors) and model = lower(named) and effective_from <= today
      order by array_position(vendors, provider), effective_from desc limit 1;
      select * into quote from public.quoted_prices where connection = p_connection and model = named;
      if found then
        -- A quote is newer than the list, but says nothing of long contexts.
        price.input := quote.input;
        price.output := quote.output;
        price.cached_input := quote.cached_input;
        price.cache_write := quote.cache_write;
        return price;
      end if;
      if price.input is not null then return price; end if;
    end loop;
  end if;
  return (
    select p from public.model_prices p
    where p.provider = entry.provider and p.model = entry.id and p.effective_from <= today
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

-- Every input token at the dearest rate that it could have.
create function private.worst_case_price(p_provider text, p_model text, p_connection text) returns public.model_prices
language plpgsql stable set search_path = '' as $$
declare
  price public.model_prices;
begin
  price := private.price_of(p_provider, p_model, now(), p_connection);
  price.input := greatest(price.input, price.cached_input, price.cache_write);
  return price;
end $$;

create function private.worst_case_cost(
  p_provider text, p_model text, input_bound bigint, output_bound bigint, p_connection text default null
) returns numeric
language plpgsql stable set search_path = '' as $$
begin
  if p_provider in ('_check', '_code') then return 0; end if;
  return private.call_cost(private.worst_case_price(p_provider, p_model, p_connection), input_bound, 0, 0, output_bound);
end $$;

-- The latest price_list migration fills it. Models are in lower case.
create table public.listed_prices (like public.model_prices including all);
call private.close_table('public.listed_prices');

-- What a connection's own model list asks for a million tokens. It prices that connection's calls and no others.
create table public.quoted_prices (
  -- As in a lease: the id of a stored connection, or 'platform:' and the provider.
  connection text not null,
  connection_id uuid references public.provider_connections on delete cascade,
  model text not null,
  -- Both are null when no published price applies: the price varies, or the model runs on a local server.
  input numeric check (input >= 0),
  output numeric check (output >= 0),
  cached_input numeric check (cached_input >= 0),
  cache_write numeric check (cache_write >= 0),
  primary key (connection, model)
);
create index on public.quoted_prices (connection_id);
call private.close_table('public.quoted_prices');

-- With no workspace, they are the platform's. It does not ask connection_for: a connection that was switched off
-- while its list was being read would then set the platform's prices.
create function public.save_quoted_prices(p_provider text, p_quotes jsonb, p_workspace uuid default null) returns void
language plpgsql security definer set search_path = '' as $$
declare
  own constant uuid := (select id from public.provider_connections where workspace_id = p_workspace and provider = p_provider);
  quoter constant text := case when p_workspace is null then 'platform:' || p_provider else own::text end;
begin
  if quoter is null then return; end if;
  perform pg_advisory_xact_lock(hashtext('assay.quotes.' || quoter));
  delete from public.quoted_prices where connection = quoter and not p_quotes ? model;
  insert into public.quoted_prices
  select quoter, own, e.key, q.* from jsonb_each(p_quotes) e,
    jsonb_to_record(e.value) as q(input numeric, output numeric, cached_input numeric, cache_write numeric)
  except select * from public.quoted_prices where connection = quoter
  on conflict (connection, model) do update set
    input = excluded.input, output = excluded.output, cached_input = excluded.cached_input, cache_write = excluded.cache_write;
end $$;
call private.allow_only('public.save_quoted_prices', 'service_role');

-- The named workspace, or the current one. Its connections' prices are for its members alone.
create function private.priced_workspace(p_workspace uuid) returns uuid
language plpgsql stable set search_path = '' as $$
begin
  if p_workspace is null then return private.current_workspace(); end if;
  perform private.require_role(p_workspace, 'reviewer');
  return p_workspace;
end $$;

-- What the caller pays today for each of a list of {provider, model}, in its order. Null where that is unknown.
create function public.current_prices(p_models jsonb, p_workspace uuid default null) returns jsonb
language sql stable security definer set search_path = '' as $$
  select coalesce(jsonb_agg(
    case when price.input is not null then jsonb_build_object('input', price.input, 'output', price.output) end
    order by m.place), '[]')
  from jsonb_array_elements(p_models) with ordinality as m(asked, place),
    private.connection_for(auth.uid(), (select private.priced_workspace(p_workspace)), m.asked ->> 'provider') route,
    private.price_of(m.asked ->> 'provider', m.asked ->> 'model', now(), route.connection) price
$$;
call private.allow_only('public.current_prices', 'authenticated');
