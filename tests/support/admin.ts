import { apiCaller } from "./user.ts";

/** Calls paths under `/functions/v1/admin`. */
export function adminCaller(stack, token) {
  return apiCaller(stack.url, token, "admin");
}

export async function freshToken(stack, { email, password }) {
  const { data, error } = await stack.anonymous().auth.signInWithPassword({ email, password });
  if (error) throw error;
  return data.session.access_token;
}

export async function setRole(stack, { id }, role) {
  await stack.sql(
    "update auth.users set raw_app_meta_data = raw_app_meta_data || jsonb_build_object('role', $2::text) where id = $1",
    [id, role],
  );
}

/** A charge, as settling a call records it. */
export async function recordUsage(
  stack,
  user,
  { model = "gpt-6-luna", payer = "platform", cost, daysAgo = 0 },
) {
  await stack.sql(
    `with recorded as (
      insert into public.usage_records (user_id, payer, purpose, provider, model, input_tokens, output_tokens, cost, created_at)
      values ($1, $2, 'generate', 'openai', $3, 1000, 200, $4, now() - $5::integer * interval '1 day') returning *)
    insert into public.account_spend as total
    select user_id, private.month_of(created_at), cost from recorded where payer = 'platform'
    on conflict (user_id, month) do update set cost = total.cost + excluded.cost`,
    [user.id, payer, model, cost, daysAgo],
  );
}
