-- Running totals of what was spent in a workspace. They outlive the member and the task, and stay when the task moves.
create table public.workspace_spend (
  workspace_id uuid not null references public.workspaces on delete cascade,
  month date not null,
  -- Null when the account was deleted during the call.
  spent_by uuid,
  task_id uuid,
  -- For when the task has gone.
  task_name text,
  payer text not null check (payer in ('platform', 'own', 'workspace')),
  calls bigint not null,
  unpriced_calls bigint not null,
  cost numeric not null,
  unique nulls not distinct (workspace_id, month, spent_by, task_id, payer)
);
call private.open_to_members('public.workspace_spend', '{select}');

-- One month's totals, by member and by task, the dearest first. This month's when p_month is null.
create function public.workspace_spending(p_workspace uuid, p_month date default null) returns jsonb
language plpgsql stable security definer set search_path = '' as $$
declare
  wanted constant date := coalesce(p_month, private.month_of(now()));
begin
  perform private.require_role(p_workspace, 'reviewer');
  return (
    with sums as materialized (
      select spent_by, task_id, grouping(spent_by) = 0 as of_member, grouping(task_id) = 0 as of_task,
        max(task_name) as task_name, sum(cost) as cost, jsonb_build_object(
          'calls', coalesce(sum(calls), 0), 'unpriced_calls', coalesce(sum(unpriced_calls), 0), 'cost', coalesce(sum(cost), 0),
          'workspace_key_cost', coalesce(sum(cost) filter (where payer = 'workspace'), 0)) as amounts
      from public.workspace_spend where workspace_id = p_workspace and month = wanted
      group by grouping sets ((), (spent_by), (task_id)))
    select amounts || jsonb_build_object(
      'month', to_char(wanted, 'YYYY-MM'),
      'members', (
        select coalesce(jsonb_agg(s.amounts || jsonb_build_object('user_id', s.spent_by, 'name', a.name, 'email', a.email)
          order by s.cost desc, a.email), '[]')
        from sums s left join public.authors a on a.workspace_id = p_workspace and a.user_id = s.spent_by where s.of_member),
      'tasks', (
        select coalesce(jsonb_agg(s.amounts || jsonb_build_object(
          'task_id', s.task_id, 'name', coalesce(t.name, s.task_name), 'gone', s.task_id is not null and t.id is null)
          order by s.cost desc, s.task_id), '[]')
        from sums s left join public.tasks t on t.workspace_id = p_workspace and t.id = s.task_id where s.of_task))
    from sums where not of_member and not of_task);
end $$;
call private.allow_only('public.workspace_spending', 'authenticated');
