/** The headers of the web app's pages. It may talk only to its own origin and to its Supabase project. */
export function pageHeaders(supabaseUrl = ""): Record<string, string> {
  const policy = [
    "default-src 'self'",
    `connect-src 'self' ${supabaseUrl}`.trim(),
    // antd and the editor write their styles at run time.
    "style-src 'self' 'unsafe-inline'",
    "img-src 'self' data: blob:",
    "font-src 'self' data:",
    "object-src 'none'",
    "base-uri 'none'",
    "form-action 'self'",
    "frame-ancestors 'none'",
  ];
  return {
    "Content-Security-Policy": policy.join("; "),
    "Permissions-Policy": "camera=(), microphone=(), geolocation=()",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "X-Frame-Options": "DENY",
  };
}
