-- Deletes what has outlived its use, a bounded share at a time. Jobs need none of this: each goes when it is done.
create function public.expire_old_records() returns void
language sql security definer set search_path = '' as $$
  delete from public.prompt_calls where id = any (array(
    select id from public.prompt_calls where created_at < now() - interval '30 days' limit 20000));
  delete from public.activity where id = any (array(
    select id from public.activity where created_at < now() - interval '90 days' limit 20000));
  select private.sweep_files();
$$;
call private.allow_only('public.expire_old_records', 'service_role');
