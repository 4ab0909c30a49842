import { clsx } from "clsx";
import type { ReactNode } from "react";
import styles from "./sheet.module.css";

interface Props {
  label: string;
  /** Below this many pixels the sheet scrolls sideways instead of squeezing its columns. */
  minWidth: number;
  /** While the rows shown are those of the page before. */
  isStale: boolean;
  /** The header cells after the row number's. */
  header: ReactNode;
  children: ReactNode;
}

/** A table of numbered rows with a sticky header, whose cells hold whole texts. */
export function Sheet({ label, minWidth, isStale, header, children }: Props): ReactNode {
  return (
    <table className={styles.sheet} style={{ minWidth }} aria-label={label} aria-busy={isStale}>
      <thead>
        <tr>
          <th scope="col" className={styles.number}>
            #
          </th>
          {header}
        </tr>
      </thead>
      <tbody>{children}</tbody>
    </table>
  );
}

export function SheetRow({ number, children }: { number: number; children: ReactNode }): ReactNode {
  return (
    <tr>
      <th scope="row" className={clsx(styles.number, "numeric")}>
        {number}
      </th>
      {children}
    </tr>
  );
}
