// Loaded into the auth server before its own code, because Google's addresses cannot be configured.
// The code from the consent page is the address of whoever consented, and so is the access token.
globalThis.fetch = async (input, init) => {
  const request = new Request(input, init);
  if (request.url === "https://oauth2.googleapis.com/token") {
    const form = new URLSearchParams(await request.text());
    if (form.get("client_secret") !== `secret of ${form.get("client_id")}`) {
      return Response.json({ error: "invalid_client" }, { status: 401 });
    }
    return Response.json({ access_token: form.get("code"), token_type: "Bearer", expires_in: 3599 });
  }
  if (request.url === "https://www.googleapis.com/userinfo/v2/me") {
    const email = request.headers.get("Authorization").slice("Bearer ".length);
    return Response.json({ id: `id of ${email}`, email, verified_email: true, name: "Google Account" });
  }
  throw new Error(`Nothing stands in for ${request.url}`);
};
