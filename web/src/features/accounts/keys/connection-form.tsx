import type { ProviderConnection } from "@domain/models/provider.ts";
import { Alert, Button, Checkbox, Form, Typography } from "antd";
import { type ReactNode, useEffect } from "react";
import {
  useRemoveConnection,
  useSaveConnection,
  useTestConnection,
} from "@/data/accounts/keys/connections.ts";
import { isTransient } from "@/data/request-error.ts";
import { useConfirmDelete } from "@/ui/dialogs/use-confirm-delete.ts";
import styles from "./api-keys.module.css";
import { changeOf, ConnectionFields, type Fields, fieldsOf } from "./connection-fields.tsx";

const SHOWN_MS = { saved: 2000, test: 4000 };

function useResetAfter(milliseconds: number, isShown: boolean, reset: () => void): void {
  useEffect(() => {
    if (!isShown) return;
    const timer = window.setTimeout(reset, milliseconds);
    return () => window.clearTimeout(timer);
  }, [milliseconds, isShown, reset]);
}

function testStatus({ data, error }: ReturnType<typeof useTestConnection>): ReactNode {
  if (data) return <Typography.Text type={data.ok ? "success" : "danger"}>{data.message}</Typography.Text>;
  if (!error) return null;
  return (
    <Typography.Text type="danger">
      {isTransient(error) ? "Invalid key or network error" : error.message}
    </Typography.Text>
  );
}

export function ConnectionForm({ connection }: { connection: ProviderConnection }): ReactNode {
  const { provider, name, dialect, saved, enabled, masked_key } = connection;
  const [form] = Form.useForm<Fields>();
  const save = useSaveConnection();
  const test = useTestConnection();
  const remove = useRemoveConnection();
  const confirmDelete = useConfirmDelete();
  const isEmpty = !Form.useWatch(dialect === "compatible" ? "base_url" : "key", form)?.trim();
  // The warning about unsaved changes must outlast a "Saved!".
  useResetAfter(SHOWN_MS.saved, save.isSuccess && save.variables.enabled !== false, save.reset);
  useResetAfter(SHOWN_MS.test, test.isSuccess || test.isError, test.reset);

  function saveFields(fields: Fields, switched?: { enabled: boolean }): void {
    test.reset();
    save.mutate(
      { provider, ...changeOf(fields), ...switched },
      { onSuccess: (stored) => form.setFieldsValue(fieldsOf(stored)) },
    );
  }

  /** Switching on takes what is typed along. Switching off must work whatever the fields hold. */
  function switchTo(isOn: boolean): void {
    if (!isOn) {
      save.mutate({ provider, enabled: false });
      return;
    }
    form.validateFields().then(
      (fields) => saveFields(fields, { enabled: true }),
      () => undefined,
    );
  }

  function savedStatus(): ReactNode {
    const typed = form.getFieldsValue();
    const stored = fieldsOf(connection);
    const isEdited = (Object.keys(typed) as Array<keyof Fields>).some(
      (field) => String(typed[field]) !== String(stored[field]),
    );
    return save.variables?.enabled === false && isEdited ? (
      <Typography.Text type="warning">Switched off. Press Save to keep your other changes.</Typography.Text>
    ) : (
      <Typography.Text type="success">Saved!</Typography.Text>
    );
  }

  function askToRemove(): void {
    confirmDelete({
      title: `Remove ${name}`,
      question:
        "Its key will be deleted. Prompts that use it will run on the shared key if there is one, and otherwise stop.",
      onConfirm: () => remove.mutate(provider, { onSuccess: () => form.setFieldValue("key", "") }),
    });
  }

  return (
    <Form<Fields>
      form={form}
      name={`connection-${provider}`}
      aria-label={`${name} connection`}
      layout="vertical"
      requiredMark={false}
      initialValues={fieldsOf(connection)}
      onFinish={saveFields}
    >
      <ConnectionFields dialect={dialect} mask={masked_key} />
      {save.error && (
        <Alert
          type="error"
          showIcon
          className={styles.alert}
          title={`Failed to save ${name} key to backend`}
          description={save.error.message}
        />
      )}
      <div className={styles.actions}>
        <Checkbox
          checked={enabled}
          disabled={!saved && isEmpty}
          onChange={({ target }) => switchTo(target.checked)}
        >
          Enable
        </Checkbox>
        <Button type="primary" htmlType="submit" disabled={isEmpty} loading={save.isPending}>
          Save
        </Button>
        <Button
          disabled={isEmpty || test.isPending}
          loading={test.isPending}
          onClick={() => test.mutate({ provider, ...changeOf(form.getFieldsValue()) })}
        >
          Test
        </Button>
        <span role="status" className={styles.status}>
          {testStatus(test) ?? (save.isSuccess && savedStatus())}
        </span>
        {saved && (
          <Button type="text" danger loading={remove.isPending} onClick={askToRemove}>
            Remove
          </Button>
        )}
      </div>
    </Form>
  );
}
