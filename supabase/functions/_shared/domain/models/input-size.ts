/** A token is expected to be four bytes, and is at least one. So a size in bytes is also a bound in tokens. */
export const BYTES_PER_TOKEN = 4;

const encoder = new TextEncoder();

export function byteSize(text: string): number {
  return encoder.encode(text).length;
}
