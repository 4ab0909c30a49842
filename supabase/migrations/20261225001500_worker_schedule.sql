-- Wakes the worker while there is work, where pg_cron, pg_net and Vault exist. Elsewhere the host's own timer does it.
-- The Vault secrets assay_worker_url and assay_worker_secret say where to call.
do $$
begin
  if (select count(*) from pg_available_extensions where name in ('pg_cron', 'pg_net', 'supabase_vault')) < 3 then
    return;
  end if;
  create extension if not exists pg_cron with schema pg_catalog;
  create extension if not exists pg_net with schema extensions;
  perform cron.schedule('assay-worker', '5 seconds', $job$
    select net.http_post(url := url.decrypted_secret, headers := jsonb_build_object('Authorization', 'Bearer ' || secret.decrypted_secret))
    from vault.decrypted_secrets url, vault.decrypted_secrets secret
    where url.name = 'assay_worker_url' and secret.name = 'assay_worker_secret'
      and (exists (select 1 from public.runs where status = 'in_progress') or exists (select 1 from public.leases)
        or exists (select 1 from public.wizard_steps where status in ('ready', 'running'))
        or exists (select private.unannounced_users()))
  $job$);
end $$;
