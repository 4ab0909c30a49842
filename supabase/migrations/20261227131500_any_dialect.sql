-- Generated from supabase/schemas by `npm run db:migration`.

set check_function_bodies = off;

ALTER TABLE "public"."provider_connections" DROP CONSTRAINT "provider_connections_dialect_check";

ALTER TABLE "public"."provider_connections" ADD CONSTRAINT "provider_connections_dialect_check" CHECK ((dialect ~ '^[a-z][a-z0-9-]{0,39}$'::text));

reset check_function_bodies;
