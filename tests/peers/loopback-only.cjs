// Preloaded into promptfoo, which reports to its makers even that its telemetry is switched off.
const net = require("node:net");

const isLoopback = (host) => ["127.0.0.1", "localhost", "::1", "[::1]"].includes(host);

// Answered at once, so that no retry adds to promptfoo's time.
const { fetch } = globalThis;
globalThis.fetch = (resource, options) =>
  isLoopback(new URL(resource.url ?? resource).hostname)
    ? fetch(resource, options)
    : Promise.resolve(new Response(null, { status: 204 }));

const { connect } = net.Socket.prototype;
net.Socket.prototype.connect = function (...args) {
  const [first, second] = args.flat();
  const host = typeof first === "object" ? first.host : typeof second === "string" ? second : undefined;
  if (host && !isLoopback(host)) throw new Error(`The comparison sends nothing to ${host}.`);
  return connect.apply(this, args);
};
