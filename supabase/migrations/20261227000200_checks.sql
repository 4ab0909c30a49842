-- The functions know the types of evaluator, so that a new check needs no migration.

alter table public.evaluators
  drop constraint evaluators_type_check,
  add constraint evaluators_type_check
    check (char_length(type) between 1 and 40);
