-- Deletes what has outlived its use, a bounded share at a time. Jobs need none of this: each goes when it is done.
create function public.expire_old_records() returns void
language sql security definer set search_path = '' as $$
  delete from public.prompt_calls where id = any (array(
    select old.id from public.saved_prompts s, lateral (
      select id from public.prompt_calls
      where workspace_id = s.workspace_id and saved_prompt_id = s.id and created_at < now() - s.retention_days * interval '1 day' offset 0) old
    limit 20000));
  delete from public.activity where id = any (array(
    select id from public.activity where created_at < now() - interval '90 days' limit 20000));
  select private.expire_chunks();
  select private.expire_run_copies();
  select private.sweep_files();
$$;
call private.allow_only('public.expire_old_records', 'service_role');
