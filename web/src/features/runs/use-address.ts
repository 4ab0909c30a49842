import { useSearchParams } from "react-router-dom";

/** Undefined takes a name out of the address. */
type ChangeAddress = (changes: Record<string, string | undefined>) => void;

/** What the results page shows is in its address, so that a reload or a shared link shows the same. */
export function useAddress(): [URLSearchParams, ChangeAddress] {
  const [address, setAddress] = useSearchParams();

  function change(changes: Record<string, string | undefined>): void {
    // From the browser's, which already has a change that this render has not seen.
    const next = new URLSearchParams(location.search);
    for (const [name, value] of Object.entries(changes)) {
      if (value === undefined) next.delete(name);
      else next.set(name, value);
    }
    setAddress(next, { replace: true, flushSync: true });
  }
  return [address, change];
}
