import { CloseOutlined, PaperClipOutlined } from "@ant-design/icons";
import { MEDIA_TYPES, PDF } from "@domain/attachments/file-facts.ts";
import { sourcesIn } from "@domain/attachments/source.ts";
import type { FileType } from "@domain/prompts/variable.ts";
import { messageOf, truncate } from "@domain/text.ts";
import { Button, Flex, Typography } from "antd";
import { use, useEffect, useRef, useState, type ReactNode } from "react";
import { IconButton } from "../controls/icon-button.tsx";
import { FileStore } from "./file-store.ts";
import { Thumbnails } from "./thumbnail.tsx";

interface Props {
  id?: string;
  /** Names the value in the buttons' labels. */
  subject: string;
  type: FileType;
  value: string;
  onChange: (value: string) => void;
}

/** The value of an image or file variable. Several files make a list. */
export function FileInput({ id, subject, type, value, onChange }: Props): ReactNode {
  const store = use(FileStore);
  const picker = useRef<HTMLInputElement>(null);
  const [state, setState] = useState<{ isSending?: boolean; problem?: string }>({});
  const sources = sourcesIn(value) ?? [];
  // Other fields may be typed in during an upload, and the handler of its start would undo that.
  const latest = useRef(onChange);
  useEffect(() => {
    latest.current = onChange;
  });

  async function send(files: File[]): Promise<void> {
    if (!store || files.length === 0) return;
    setState({ isSending: true });
    try {
      const refs = (await Promise.all(files.map(store.upload))).map(({ ref }) => ref);
      latest.current(refs.length > 1 ? JSON.stringify(refs) : refs.join(""));
      setState({});
    } catch (error) {
      setState({ problem: messageOf(error) });
    }
  }

  const action = sources.length > 0 ? "Replace" : "Attach";
  return (
    <Flex gap={8} align="center" wrap>
      {sources.length > 0 ? (
        <Thumbnails sources={sources} />
      ) : (
        value && <span className="mono">{truncate(value, 100)}</span>
      )}
      <Button
        id={id}
        size="small"
        aria-label={`${action} ${subject}`}
        icon={<PaperClipOutlined aria-hidden />}
        loading={state.isSending}
        onClick={() => picker.current?.click()}
      >
        {action}
      </Button>
      {value !== "" && (
        <IconButton label={`Clear ${subject}`} icon={<CloseOutlined />} onClick={() => onChange("")} />
      )}
      <input
        ref={picker}
        // The form's own style would show an input that is only `hidden`.
        style={{ display: "none" }}
        multiple
        type="file"
        accept={MEDIA_TYPES.filter((known) => type === "file" || known !== PDF).join()}
        onChange={({ target }) => {
          void send([...(target.files ?? [])]);
          target.value = "";
        }}
      />
      {state.problem && (
        <Typography.Text type="danger" role="alert">
          {state.problem}
        </Typography.Text>
      )}
    </Flex>
  );
}
