import type { Database } from "./database.ts";

const REMOVE = "drop schema if exists personal_mode cascade";

// The lock keeps two sign-ups from both being the first.
const INSTALL = `
  do $install$ begin
    create schema personal_mode;
    create function personal_mode.make_first_admin() returns trigger language plpgsql set search_path = '' as $$
    begin
      perform pg_advisory_xact_lock(hashtext('assay.first_admin'));
      if not exists (select from auth.users) then
        new.raw_app_meta_data := coalesce(new.raw_app_meta_data, '{}') || '{"role": "admin"}';
      end if;
      return new;
    end $$;
    revoke all on function personal_mode.make_first_admin from public;
    create trigger make_first_admin before insert on auth.users
      for each row execute function personal_mode.make_first_admin();
  end $install$`;

/** In personal mode the first account is the operator's own. On a shared server it could be anyone's. */
export function setFirstAdminRule(database: Database, isPersonal: boolean): Promise<void> {
  return database.exclusive(async () => {
    await database.query(REMOVE);
    if (isPersonal) await database.query(INSTALL);
  });
}
