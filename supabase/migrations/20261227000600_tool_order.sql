-- A tool's parameters are stored as JSON text, because jsonb sorts an object's keys and their order steers a model.
-- Stored tools get the text that the API would write for them, so that an unchanged prompt is still the same version.

-- A list that would outgrow its column stays as it is; an object is still read.
create function private.with_text_parameters(tools jsonb) returns jsonb
language sql immutable set search_path = '' as $$
  select case when private.is_json_list(list, 128) then list else tools end
  from (
    select jsonb_agg(case jsonb_typeof(tool -> 'parameters')
      when 'object' then tool || jsonb_build_object(
        'parameters', regexp_replace(tool ->> 'parameters', '("(?:[^"\\]|\\.)*")| ', '\1', 'g'))
      else tool end order by n) as list
    from jsonb_array_elements(tools) with ordinality item(tool, n)) converted
$$;

-- Nobody edited them, so their revisions and dates stay.
alter table public.variants disable trigger user;
update public.variants set tools = private.with_text_parameters(tools) where tools <> '[]';
alter table public.variants enable trigger user;

update public.run_prompts set tools = private.with_text_parameters(tools) where tools <> '[]';
update public.variant_versions set prompt = jsonb_set(prompt, '{tools}', private.with_text_parameters(prompt -> 'tools'))
where jsonb_typeof(prompt -> 'tools') = 'array' and prompt -> 'tools' <> '[]';

drop function private.with_text_parameters;
