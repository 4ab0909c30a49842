-- The providers' published list prices of 2026-10-15, and the shutdown dates announced by 2026-12-25.
insert into public.models (provider, id, name, max_output_tokens, shutdown_date, successor) values
  ('openai', 'gpt-4o', 'GPT-4o', 16384, '2027-01-14', 'gpt-6-luna'),
  ('openai', 'gpt-4o-mini', 'GPT-4o mini', 16384, '2027-01-14', 'gpt-6-luna'),
  ('openai', 'gpt-4.1', 'GPT-4.1', 32768, '2027-01-14', 'gpt-6-luna'),
  ('openai', 'gpt-4.1-mini', 'GPT-4.1 mini', 32768, '2027-01-14', 'gpt-6-luna'),
  ('openai', 'gpt-4.1-nano', 'GPT-4.1 nano', 32768, '2026-10-23', 'gpt-6-luna'),
  ('sandbox', 'sandbox-small', 'Sandbox Small', null, null, null),
  ('sandbox', 'sandbox-large', 'Sandbox Large', null, null, null);

insert into public.models (
  provider, id, name, reasoning_efforts, takes_sampling, takes_tools, takes_penalties, takes_stop, shutdown_date, successor
) values
  ('openai', 'gpt-5', 'GPT-5', '{minimal,low,medium,high}', 'never', 'always', false, false, '2026-12-11', 'gpt-6.2-sol'),
  ('openai', 'gpt-5-mini', 'GPT-5 mini', '{minimal,low,medium,high}', 'never', 'always', false, false, '2026-12-11', 'gpt-6.1-terra'),
  ('openai', 'gpt-5.4-mini', 'GPT-5.4 mini', '{none,low,medium,high,xhigh}', 'without_reasoning', 'without_reasoning', false, false, null, null),
  ('openai', 'gpt-6-luna', 'GPT-6 Luna', '{none,low,medium,high,xhigh}', 'without_reasoning', 'without_reasoning', false, false, null, null),
  ('openai', 'gpt-6.1-terra', 'GPT-6.1 Terra', '{none,low,medium,high,xhigh}', 'without_reasoning', 'without_reasoning', false, false, null, null),
  ('openai', 'gpt-6.1-sol', 'GPT-6.1 Sol', '{low,medium,high,xhigh}', 'never', 'never', false, false, null, null),
  ('openai', 'gpt-6.2-sol', 'GPT-6.2 Sol', '{low,medium,high,xhigh}', 'never', 'never', false, false, null, null),
  ('openai', 'gpt-6.2-astra', 'GPT-6.2 Astra', '{low,medium,high,xhigh}', 'never', 'never', false, false, null, null),
  ('openai', 'gpt-6.3-astra', 'GPT-6.3 Astra', '{low,medium,high,xhigh}', 'never', 'never', false, false, null, null);

insert into public.models (provider, id, name, takes_sampling, takes_penalties, takes_seed) values
  ('anthropic', 'claude-haiku-4-5', 'Claude Haiku 4.5', 'always', false, false),
  ('anthropic', 'claude-haiku-5-5', 'Claude Haiku 5.5', 'never', false, false),
  ('anthropic', 'claude-sonnet-5-5', 'Claude Sonnet 5.5', 'never', false, false),
  ('anthropic', 'claude-opus-5-5', 'Claude Opus 5.5', 'never', false, false),
  ('google', 'gemini-3.1-pro-preview', 'Gemini 3.1 Pro Preview', 'always', false, false),
  ('google', 'gemini-3.5-flash-lite', 'Gemini 3.5 Flash-Lite', 'never', false, false),
  ('google', 'gemini-3.8-flash', 'Gemini 3.8 Flash', 'never', false, false),
  ('google', 'gemini-4-argon', 'Gemini 4 Argon', 'never', false, false);

insert into public.model_prices (provider, model, input, cached_input, cache_write, output) values
  ('openai', 'gpt-4o', 2.50, 1.25, null, 10),
  ('openai', 'gpt-4o-mini', 0.15, 0.075, null, 0.60),
  ('openai', 'gpt-4.1', 2, 0.50, null, 8),
  ('openai', 'gpt-4.1-mini', 0.40, 0.10, null, 1.60),
  ('openai', 'gpt-4.1-nano', 0.10, 0.025, null, 0.40),
  ('openai', 'gpt-5', 1.25, 0.125, null, 10),
  ('openai', 'gpt-5-mini', 0.25, 0.025, null, 2),
  ('openai', 'gpt-5.4-mini', 0.75, 0.075, null, 4.50),
  ('anthropic', 'claude-haiku-4-5', 1, 0.10, 1.25, 5),
  ('anthropic', 'claude-sonnet-5-5', 2, 0.10, 2.50, 10),
  ('anthropic', 'claude-opus-5-5', 4, 0.20, 5, 20),
  ('google', 'gemini-3.5-flash-lite', 0.30, 0.03, null, 2.50),
  ('google', 'gemini-3.8-flash', 0.75, 0.075, null, 3.75),
  ('google', 'gemini-4-argon', 2, 0.10, null, 10),
  -- Nobody is charged these: they give simulated runs a cost to show.
  ('sandbox', 'sandbox-small', 0.10, null, null, 0.50),
  ('sandbox', 'sandbox-large', 2, null, null, 10);

insert into public.model_prices (
  provider, model, input, cached_input, cache_write, output, long_context_above, long_input_factor, long_output_factor
) values
  ('openai', 'gpt-6-luna', 0.10, 0.01, 0.125, 0.50, 272000, 2, 1.5),
  ('openai', 'gpt-6.1-terra', 1, 0.05, 1.25, 5, 272000, 2, 1.5),
  ('openai', 'gpt-6.1-sol', 2, 0.10, 2.50, 10, 272000, 2, 1.5),
  ('openai', 'gpt-6.2-sol', 2, null, null, 10, 272000, 2, 1.5),
  ('openai', 'gpt-6.2-astra', 8, 0.40, 10, 40, 272000, 2, 1.5),
  ('openai', 'gpt-6.3-astra', 8, 0.40, 10, 40, 272000, 2, 1.5),
  ('anthropic', 'claude-haiku-5-5', 0.10, 0.01, 0.125, 0.50, 100000, 5, 5),
  ('google', 'gemini-3.1-pro-preview', 2, 0.20, null, 12, 200000, 2, 1.5);

insert into public.model_prices (provider, model, effective_from, input, cached_input, output) values
  ('google', 'gemini-4-argon', '2026-12-01', 4, 0.20, 20),
  ('google', 'gemini-3.8-flash', '2027-01-01', 1.50, 0.15, 7.50);
