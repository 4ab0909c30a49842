import { Tabs, Typography } from "antd";
import { clsx } from "clsx";
import type { ReactNode } from "react";
import { Link } from "react-router-dom";
import { useStoredChoice } from "../controls/use-stored-choice.ts";
import styles from "./code-samples.module.css";
import { LANGUAGES, writeSamples, type Language, type SampleRequest } from "./write-samples.ts";

export function CodeSamples(request: SampleRequest): ReactNode {
  const [language, choose] = useStoredChoice<Language>("code-language", LANGUAGES);
  const samples = writeSamples(request);
  return (
    <div className={styles.samples}>
      <Tabs
        size="small"
        activeKey={language}
        onChange={(key) => choose(key as Language)}
        items={LANGUAGES.map((key) => ({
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
