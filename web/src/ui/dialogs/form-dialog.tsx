import { Button, Modal, type FormProps } from "antd";
import { useId, useRef, type ReactNode } from "react";
import { useLocation } from "react-router-dom";
import { DraftForm } from "../drafts/draft-form.tsx";
import { useForgetDraft } from "../drafts/draft-storage.ts";
import { useReturnFocus } from "./use-return-focus.ts";

interface Props<Values> extends Pick<FormProps<Values>, "form" | "initialValues"> {
  title: string;
  /** The id of what is edited, where one page opens this dialog for several objects. */
  subject?: string;
  /** The initial values are only suggestions, such as a name with the time in it. */
  isNew?: boolean;
  submitLabel: string;
  isDanger?: boolean;
  isPending?: boolean;
  width?: number;
  /** Goes before Cancel and the submit button. */
  extraAction?: ReactNode;
  onSubmit: (values: Values) => void;
  /** Cancel was chosen. For typing that is kept outside the named fields. */
  onDiscard?: () => void;
  onClose: () => void;
  children: ReactNode;
}

/** Mount it to open it. What is typed is there again the next time, until it is saved or Cancel is chosen. */
export function FormDialog<Values>(props: Props<Values>): ReactNode {
  const {
    title,
    subject = "",
    submitLabel,
    isDanger = false,
    isPending = false,
    width,
    extraAction,
    onSubmit,
    onDiscard,
    onClose,
    children,
    ...form
  } = props;
  useReturnFocus();
  const formId = useId();
  const draft = `${useLocation().pathname}.${title}.${subject}`;
  const forgetDraft = useForgetDraft(draft);
  const fields = useRef<HTMLDivElement>(null);

  function focusFirstField(): void {
    if (fields.current?.contains(document.activeElement)) return;
    const first = fields.current?.querySelector<HTMLElement>("input, textarea");
    first?.focus();
    // The next key replaces a selection, which suits a suggestion but not the user's own text.
    if (first instanceof HTMLInputElement && !first.closest("[data-draft=restored]")) first.select();
  }

  function cancel(): void {
    forgetDraft();
    onDiscard?.();
    onClose();
  }

  return (
    <Modal
      open
      title={title}
      width={width}
      mask={{ closable: false }}
      okText={submitLabel}
      okButtonProps={{ htmlType: "submit", form: formId, danger: isDanger }}
      confirmLoading={isPending}
      onCancel={onClose}
      afterOpenChange={focusFirstField}
      footer={(_, { OkBtn }) => (
        <>
          <span style={{ float: "left" }}>{extraAction}</span>
          <Button onClick={cancel}>Cancel</Button>
          <OkBtn />
        </>
      )}
    >
      <div ref={fields} style={{ paddingTop: 8 }}>
        <DraftForm<Values>
          {...form}
          draft={draft}
          name={formId}
          layout="vertical"
          requiredMark={false}
          onFinish={(values) => !isPending && onSubmit(values)}
        >
          {children}
        </DraftForm>
      </div>
    </Modal>
  );
}
