import { SearchOutlined } from "@ant-design/icons";
import { Input } from "antd";
import type { ReactNode } from "react";

interface Props {
  label: string;
  value: string;
  onChange: (text: string) => void;
}

/** The search box at the top of a picker dialog. */
export function NameSearch({ label, value, onChange }: Props): ReactNode {
  return (
    <Input
      autoFocus
      aria-label={label}
      placeholder="Search by name"
      prefix={<SearchOutlined aria-hidden />}
      value={value}
      onChange={(event) => onChange(event.target.value)}
    />
  );
}
