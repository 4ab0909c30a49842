-- The columns that stored rows need a value in. Everything so far is in its user's personal workspace.

alter table public.workspace_members drop constraint workspace_members_role_check;
update public.workspace_members set role = 'editor' where role = 'member';

alter table public.api_tokens add column workspace_id uuid;
update public.api_tokens t set workspace_id = w.id from public.workspaces w where w.personal_of = t.user_id;

alter table public.provider_connections add column workspace_id uuid;
alter table public.provider_connections disable trigger touch;
update public.provider_connections c set workspace_id = w.id from public.workspaces w where w.personal_of = c.user_id;
alter table public.provider_connections enable trigger touch;

alter table public.grades add column graded_by uuid;
update public.grades g set graded_by = w.personal_of from public.workspaces w where w.id = g.workspace_id;

