import { Form, Select } from "antd";
import type { ReactNode } from "react";
import { MarginInput } from "@/ui/controls/margin-input.tsx";
import styles from "./setup.module.css";

/** `labels` are those of the configurations that the form would run, once they are known. */
export function BaselineFields({ labels }: { labels: string[] | undefined }): ReactNode {
  const baseline = Form.useWatch<string | undefined>(["config", "baseline"]);
  return (
    <div className={styles.pair}>
      <Form.Item
        name={["config", "baseline"]}
        label="Baseline"
        tooltip="With a baseline, the session looks for the cheapest configuration that is no worse than it, and not for the best."
        rules={
          labels && [
            { type: "enum", enum: labels, message: "This session no longer has that configuration." },
          ]
        }
      >
        <Select
          allowClear
          placeholder="None"
          popupMatchSelectWidth={false}
          options={labels?.map((label) => ({ value: label, label }))}
        />
      </Form.Item>
      {baseline && (
        <Form.Item name={["config", "margin"]} label="Margin" preserve={false}>
          <MarginInput />
        </Form.Item>
      )}
    </div>
  );
}
