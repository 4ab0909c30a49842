/** bcrypt reads no further, so a longer password would have the same hash as its beginning. */
const MOST_BYTES = 72;

/** Why a new password cannot be used, beyond what Supabase Auth explains by itself. */
export function passwordProblem(password: string): string | undefined {
  const bytes = new TextEncoder().encode(password).length;
  if (bytes <= MOST_BYTES) return undefined;
  const why = bytes > password.length ? " Accented letters, other scripts and emoji take 2 to 4 each." : "";
  return `A password can be at most ${MOST_BYTES} bytes long, and this one is ${bytes}.${why}`;
}
