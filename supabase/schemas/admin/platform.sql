-- The platform's settings and the model catalogue, as an admin reads and edits them.
create function public.admin_settings() returns jsonb
language plpgsql stable security definer set search_path = '' as $$
begin
  return (
    select jsonb_build_object(
      'monthly_cap', monthly_cap,
      'invite_only', invite_only,
      'package_limits', (select jsonb_object_agg(id, monthly_limit) from public.plans),
      'spent_this_month', monthly_cap - private.platform_budget())
    from public.platform_settings);
end $$;
call private.allow_only('public.admin_settings', 'service_role');

-- Whatever p_changes leaves out stays as it is.
create function public.admin_change_settings(p_changes jsonb) returns jsonb
language plpgsql security definer set search_path = '' as $$
declare
  plan record;
begin
  update public.platform_settings set
    monthly_cap = coalesce((p_changes ->> 'monthly_cap')::numeric, monthly_cap),
    invite_only = coalesce((p_changes ->> 'invite_only')::boolean, invite_only)
  where singleton;
  for plan in select * from jsonb_each_text(p_changes -> 'package_limits') loop
    update public.plans set monthly_limit = plan.value::numeric where id = plan.key;
    if not found then raise sqlstate 'PT400' using message = format('There is no package named "%s".', plan.key); end if;
  end loop;
  return public.admin_settings();
end $$;
call private.allow_only('public.admin_change_settings', 'service_role');

create function public.admin_models(p_search text, p_limit integer, p_offset integer) returns jsonb
language sql stable security definer set search_path = '' as $$
  with matching as (
    select * from public.models where strpos(lower(concat_ws(' ', provider, id, name)), lower(p_search)) > 0
  ), page as (
    select m.*, array(
      select to_jsonb(p) from public.model_prices p
      where p.provider = m.provider and p.model = m.id order by p.effective_from) as prices
    from matching m order by m.provider, m.id limit p_limit offset p_offset
  )
  select jsonb_build_object('total', (select count(*) from matching),
    'items', coalesce(jsonb_agg(page order by provider, id), '[]'))
  from page
$$;
call private.allow_only('public.admin_models', 'service_role');

-- Adds the model, or replaces it together with all its prices.
create function public.admin_save_model(p_model jsonb, p_replace boolean) returns void
language plpgsql security definer set search_path = '' as $$
declare
  saved constant public.models := jsonb_populate_record(null::public.models, p_model);
begin
  perform private.lock_ledger();
  delete from public.models where provider = saved.provider and id = saved.id;
  if found and not p_replace then
    raise sqlstate 'PT409' using message = format('%s is in the catalogue already. Edit it there.', saved.id);
  end if;
  insert into public.models select saved.*;
  insert into public.model_prices
  select p.* from jsonb_array_elements(p_model -> 'prices') price,
    jsonb_populate_record(null::public.model_prices, price || jsonb_build_object('provider', saved.provider, 'model', saved.id)) p;
end $$;
call private.allow_only('public.admin_save_model', 'service_role');

create function public.admin_delete_model(p_provider text, p_id text) returns void
language plpgsql security definer set search_path = '' as $$
begin
  perform private.lock_ledger();
  delete from public.models where provider = p_provider and id = p_id;
  if not found then raise sqlstate 'PT404' using message = 'Model not found'; end if;
end $$;
call private.allow_only('public.admin_delete_model', 'service_role');
