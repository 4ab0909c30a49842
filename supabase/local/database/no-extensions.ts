/** The bundle gives Lite these in place of four extensions that Assay never creates, and that PGlite would unpack at every start. */
const nothing = { setup: (): object => ({}) };

export { nothing as file_fdw, nothing as isn, nothing as ltree, nothing as pgcrypto };
