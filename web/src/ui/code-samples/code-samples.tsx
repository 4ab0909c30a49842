import { Tabs, Typography } from "antd";
import { clsx } from "clsx";
import type { ReactNode } from "react";
import { Link } from "react-router-dom";
import { useStoredChoice } from "../controls/use-stored-choice.ts";
import styles from "./code-samples.module.css";
import { LANGUAGES, writeSamples, type SampleRequest } from "./write-samples.ts";
import { type ClientRequest, writeClientSamples } from "./client-samples.ts";

export function CodeSamples({ client, ...request }: SampleRequest & { client?: ClientRequest }): ReactNode {
  const samples: Record<string, string> = {
    ...writeSamples(request),
    ...(client && writeClientSamples(client)),
  };
  const [language, choose] = useStoredChoice<string>("code-language", [
    LANGUAGES[0],
    ...Object.keys(samples),
  ]);
  return (
    <div className={styles.samples}>
      <Tabs
        size="small"
        activeKey={language}
        onChange={choose}
        items={Object.keys(samples).map((key) => ({
          key,
          label: key,
          children: (
            <pre tabIndex={0} className={clsx(styles.code, "mono")}>
              {samples[key]}
            </pre>
          ),
        }))}
      />
      <Typography.Text
        className={styles.copy}
        copyable={{ text: samples[language], tooltips: ["Copy code", "Copied"] }}
      />
      <p>
        Set <code className="mono">ASSAY_TOKEN</code> to a token from <Link to="/apikeys">API Keys</Link>. The{" "}
        <Link to="/api-reference">API reference</Link> describes the answer.
      </p>
    </div>
  );
}
