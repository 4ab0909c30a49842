// zod tries `new Function`, which the content policy forbids and reports. This is `z.config({ jitless: true })`
// without importing zod, which the login page does not load.
Object.assign(globalThis, { __zod_globalConfig: { jitless: true } });
