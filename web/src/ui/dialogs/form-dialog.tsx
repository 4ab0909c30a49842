import { Form, Modal, type FormProps } from "antd";
import { useId, useRef, type ReactNode } from "react";
import { useReturnFocus } from "./use-return-focus.ts";

interface Props<Values> extends Pick<FormProps<Values>, "form" | "initialValues"> {
  title: string;
  submitLabel: string;
  isPending?: boolean;
  width?: number;
  /** Goes before Cancel and the submit button. */
  extraAction?: ReactNode;
  onSubmit: (values: Values) => void;
  onClose: () => void;
  children: ReactNode;
}

/** Mount it to open it. A click outside does not close it, because that would lose what was typed. */
export function FormDialog<Values>(props: Props<Values>): ReactNode {
  const {
    title,
    submitLabel,
    isPending = false,
    width,
    extraAction,
    onSubmit,
    onClose,
    children,
    ...form
  } = props;
  useReturnFocus();
  const formId = useId();
  const fields = useRef<HTMLDivElement>(null);

  function focusFirstField(): void {
    if (fields.current?.contains(document.activeElement)) return;
    const first = fields.current?.querySelector<HTMLElement>("input, textarea");
    first?.focus();
    if (first instanceof HTMLInputElement) first.select();
  }

  return (
    <Modal
      open
      title={title}
      width={width}
      mask={{ closable: false }}
      okText={submitLabel}
      okButtonProps={{ htmlType: "submit", form: formId }}
      confirmLoading={isPending}
      onCancel={onClose}
      afterOpenChange={focusFirstField}
      footer={(buttons) => (
        <>
          <span style={{ float: "left" }}>{extraAction}</span>
          {buttons}
        </>
      )}
    >
      <div ref={fields} style={{ paddingTop: 8 }}>
        <Form<Values>
          {...form}
          name={formId}
          layout="vertical"
          requiredMark={false}
          onFinish={(values) => !isPending && onSubmit(values)}
        >
          {children}
        </Form>
      </div>
    </Modal>
  );
}
