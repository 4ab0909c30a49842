-- What is stored was made by its workspace's owner. None of this is an edit, so no trigger may see it.

select private.record_author(id) from auth.users;

do $$
declare
  stamp record;
begin
  for stamp in select * from (values
    ('variants', 'updated_by', 'true'),
    ('variant_versions', 'created_by', 'true'),
    ('saved_prompt_versions', 'created_by', 'true'),
    ('runs', 'created_by', 'true'),
    ('results', 'commented_by', $c$comments <> ''$c$),
    ('imported_results', 'commented_by', $c$comments <> ''$c$)) stamps(relation, author, condition)
  loop
    execute format('alter table public.%I disable trigger user', stamp.relation);
    execute format('update public.%I t set %I = w.personal_of from public.workspaces w where w.id = t.workspace_id and %s',
      stamp.relation, stamp.author, stamp.condition);
    execute format('alter table public.%I enable trigger user', stamp.relation);
  end loop;
end $$;

insert into public.workspace_spend (workspace_id, month, spent_by, task_id, task_name, payer, calls, unpriced_calls, cost)
select w.id, private.month_of(u.created_at), u.user_id, t.id, t.name, u.payer, count(*), count(*) - count(u.cost), coalesce(sum(u.cost), 0)
from public.usage_records u
join public.workspaces w on w.personal_of = u.user_id
left join public.runs r on r.id = u.run_id
left join public.tasks t on t.id = r.task_id
where u.payer <> 'simulated'
group by 1, 2, 3, 4, 5, 6;
