-- What an admin does to an account.

-- A null override leaves the account with its plan's limit.
create function public.admin_set_account(p_user uuid, p_plan text, p_limit_override numeric default null) returns void
language plpgsql security definer set search_path = '' as $$
begin
  if not exists (select from public.plans where id = p_plan) then
    raise sqlstate 'PT400' using message = format('There is no package named "%s".', p_plan);
  end if;
  update public.upgrade_requests set status = 'approved' where user_id = p_user and plan_id = p_plan and status = 'pending';
  update public.accounts set plan_id = p_plan, limit_override = p_limit_override where user_id = p_user;
  if not found then raise sqlstate 'PT404' using message = 'User not found'; end if;
end $$;
call private.allow_only('public.admin_set_account', 'service_role');

create function public.admin_decide_upgrade(p_request uuid, p_approve boolean) returns void
language plpgsql security definer set search_path = '' as $$
declare
  request public.upgrade_requests;
begin
  select * into request from public.upgrade_requests where id = p_request for update;
  if not found then raise sqlstate 'PT404' using message = 'Upgrade request not found'; end if;
  if request.status <> 'pending' then
    raise sqlstate 'PT409' using message = format('This request was already %s.', request.status);
  end if;
  update public.upgrade_requests set status = case when p_approve then 'approved' else 'declined' end where id = p_request;
  -- An upgrade never lowers a limit, and a lower limit of the account's own would make it worthless.
  update public.accounts a set plan_id = p.id, limit_override = case
    when coalesce(a.limit_override, former.monthly_limit) > p.monthly_limit then coalesce(a.limit_override, former.monthly_limit) end
  from public.plans p, public.plans former
  where p_approve and a.user_id = request.user_id and p.id = request.plan_id and former.id = a.plan_id;
end $$;
call private.allow_only('public.admin_decide_upgrade', 'service_role');

-- Auth deletes the account afterwards. The role goes here, under a lock, so two admins cannot delete each other.
create function public.admin_prepare_deletion(p_email text) returns uuid
language plpgsql security definer set search_path = '' as $$
declare
  target uuid;
begin
  perform pg_advisory_xact_lock(hashtext('assay.admins'));
  select id into target from auth.users where lower(email) = lower(p_email);
  if not found then raise sqlstate 'PT404' using message = format('No user has the address %s.', p_email); end if;
  perform private.require_other_owners(target);
  if private.is_admin(target) then
    if not exists (select from auth.users where id <> target and raw_app_meta_data ->> 'role' = 'admin') then
      raise sqlstate 'PT409' using message = 'The last administrator cannot be deleted.';
    end if;
    update auth.users set raw_app_meta_data = raw_app_meta_data - 'role' where id = target;
  end if;
  return target;
end $$;
call private.allow_only('public.admin_prepare_deletion', 'service_role');

-- Deleting a user changes the leases and runs that a worker's batch is settling, so the two take turns.
create function private.wait_for_ledger() returns trigger
language plpgsql security definer set search_path = '' as $$
begin
  perform private.lock_ledger();
  return null;
end $$;
create trigger wait_for_ledger before delete on auth.users for each statement execute function private.wait_for_ledger();
