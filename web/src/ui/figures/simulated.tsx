import { ExperimentOutlined } from "@ant-design/icons";
import { useLayoutEffect, useSyncExternalStore, type ReactNode } from "react";
import { Link } from "react-router-dom";
import styles from "./simulated.module.css";
import { SimulatedTag } from "./simulated-tag.tsx";

/** How many things of each kind are on screen. */
const shown = { real: 0, simulated: 0 };
const listeners = new Set<() => void>();

function subscribe(listener: () => void): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

function mix(): "none" | "some" | "all" {
  if (shown.simulated === 0) return "none";
  return shown.real === 0 ? "all" : "some";
}

function count(kind: keyof typeof shown, change: number): void {
  const before = mix();
  shown[kind] += change;
  if (mix() !== before) for (const listener of listeners) listener();
}

/**
 * Goes beside everything that a model made, real or not. While all of it is simulated, the banner says so once.
 * On a screen that mixes the two, the simulated ones are tagged as well.
 */
export function SimulatedMark({ simulated }: { simulated: boolean }): ReactNode {
  const kind = simulated ? "simulated" : "real";
  useLayoutEffect(() => {
    count(kind, 1);
    return () => count(kind, -1);
  }, [kind]);
  return useSyncExternalStore(subscribe, mix) === "some" && simulated && <SimulatedTag />;
}

export function SimulatedBanner({ offersKeys }: { offersKeys: boolean }): ReactNode {
  const share = useSyncExternalStore(subscribe, mix);
  if (share === "none") return null;
  return (
    <aside aria-label="Sandbox" className={styles.banner}>
      <ExperimentOutlined aria-hidden />{" "}
      <strong>{share === "all" ? "Simulated." : "Simulated in part."}</strong>{" "}
      {share === "all"
        ? "The offline sandbox makes up the results here, which say nothing about a real model. "
        : "What is tagged was made up by the offline sandbox, and says nothing about a real model."}
      {share === "all" && offersKeys && <Link to="/apikeys">Connect a provider</Link>}
    </aside>
  );
}
