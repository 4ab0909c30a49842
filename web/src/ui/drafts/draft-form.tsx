import { Form, type FormInstance, type FormProps } from "antd";
import { useEffect, useEffectEvent, useRef, useState, type ReactNode } from "react";
import { flushSync } from "react-dom";
import { changedFields, type ChangedField, type FieldValues } from "./changed-fields.ts";
import { DraftNotice, type FoundDraft } from "./draft-notice.tsx";
import { isSame, readDraft, useDraftKey, writeDraft } from "./draft-storage.ts";
import { useOnceSaved } from "./use-once-saved.ts";

interface Props<Values> extends Omit<FormProps<Values>, "children"> {
  /** The draft's name, which must say which object the form is about. */
  draft: string;
  /** Nothing is stored yet, so it does not matter if the initial values have changed. */
  isNew?: boolean;
  children: ReactNode;
}

/** Apart from the form, so that a keystroke redraws only this. */
function Watcher({ form, onChange }: { form: FormInstance; onChange: () => void }): null {
  const values = Form.useWatch((all: unknown) => all, { form, preserve: true });
  const report = useEffectEvent(onChange);
  useEffect(() => report(), [values]);
  return null;
}

function KeptForm<Values>({
  draft,
  isNew = false,
  onFinish,
  onValuesChange,
  children,
  ...props
}: Props<Values>): ReactNode {
  const [form] = Form.useForm(props.form);
  const key = useDraftKey(draft);
  const onceSaved = useOnceSaved();
  const [initial] = useState<FieldValues>(props.initialValues ?? {});
  const [earlier] = useState(() =>
    ((readDraft(key) ?? []) as ChangedField[]).filter(({ name, value }) => !isSame(value, initial[name])),
  );
  const [found, setFound] = useState<FoundDraft["found"]>(() => {
    if (earlier.length === 0) return null;
    return isNew || earlier.every(({ name, base }) => isSame(base, initial[name])) ? "restored" : "outdated";
  });
  const isEdited = useRef(false);
  const isOpen = useRef(false);

  function fill(): void {
    isEdited.current = true;
    form.setFields(earlier.map(({ name, value }) => ({ name: name as never, value, touched: true })));
  }

  const start = useEffectEvent(() => {
    if (found === "restored") fill();
  });
  useEffect(() => {
    isOpen.current = true;
    start();
    return () => {
      isOpen.current = false;
    };
  }, []);

  function keep(): void {
    isEdited.current ||= form.isFieldsTouched();
    if (!isEdited.current) return;
    const changed = changedFields(form, initial);
    if (changed.length > 0 || found !== "outdated") writeDraft(key, changed.length > 0 ? changed : undefined);
  }

  function forget(): void {
    isEdited.current = false;
    writeDraft(key, undefined);
    setFound(null);
  }

  // The draft has served once the mutation that it started succeeds, or the form closes with no need for one.
  function finish(values: Values): void {
    const isSaving = onceSaved(() => flushSync(() => onFinish?.(values)), forget);
    if (!isSaving && !isOpen.current) forget();
  }

  const notice: FoundDraft = {
    found,
    restore() {
      fill();
      setFound("restored");
    },
    clear() {
      if (found === "restored") form.resetFields();
      forget();
    },
  };

  return (
    <Form<Values>
      {...props}
      form={form}
      data-draft={found ?? undefined}
      onFinish={finish}
      onValuesChange={(...change) => {
        // The watcher hears of it a moment later, when Escape may have closed the form.
        keep();
        onValuesChange?.(...change);
      }}
    >
      <DraftNotice draft={notice} />
      {children}
      <Watcher form={form} onChange={keep} />
    </Form>
  );
}

/** antd's Form, whose named fields outlast Escape, a reload and a sign-in. Passwords and keys are left out. */
export function DraftForm<Values>(props: Props<Values>): ReactNode {
  return <KeptForm key={props.draft} {...props} />;
}
