import { useEffect, useState } from "react";

/** For a dialog that closes by unmounting, which antd does not notice: the focus goes back to its opener. */
export function useReturnFocus(): void {
  const [opener] = useState(() => document.activeElement);
  useEffect(
    () => () => {
      if (opener instanceof HTMLElement && document.activeElement === document.body) opener.focus();
    },
    [opener],
  );
}
