export interface Project {
  ref: string;
  url: string;
  publishableKey: string;
  /** Where the web app is served. */
  siteUrl: string;
}

/** No message repeats its value, in case a secret key was given by mistake. */
export function projectOf(ref: string, publishableKey: string, siteUrl: string | undefined): Project {
  if (!/^[a-z]{20}$/.test(ref)) throw new Error("--project must be the 20 letters of a project's reference.");
  if (!/^sb_publishable_[\w-]+$/.test(publishableKey)) {
    throw new Error("--publishable-key must start with sb_publishable_. Every visitor can read it.");
  }
  if (!siteUrl) throw new Error("ASSAY_PUBLIC_URL must be set to the address of the web app.");
  return { ref, url: `https://${ref}.supabase.co`, publishableKey, siteUrl };
}
