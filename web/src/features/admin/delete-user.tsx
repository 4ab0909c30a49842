import { Button, Checkbox, Form, Input, Space } from "antd";
import type { ReactNode } from "react";
import { useDeleteUser } from "@/data/admin/mutations.ts";
import { Section } from "@/ui/layout/section.tsx";
import { useToast } from "@/ui/states/use-toast.tsx";
import styles from "./admin.module.css";

interface Fields {
  email?: string;
  understood?: boolean;
}

export function DeleteUser(): ReactNode {
  const [form] = Form.useForm<Fields>();
  const isReady = Form.useWatch(({ email, understood }) => Boolean(email?.trim() && understood), form);
  const deleteUser = useDeleteUser();
  const toast = useToast();

  function reportDeleted(): void {
    form.resetFields();
    toast({ type: "success", message: "User deleted successfully!" });
  }

  return (
    <Section title="Delete a user" hint="Removes the account with its tasks, results, keys and tokens.">
      <Form<Fields>
        noValidate
        form={form}
        onFinish={({ email = "" }) =>
          !deleteUser.isPending && deleteUser.mutate(email, { onSuccess: reportDeleted })
        }
      >
        <Space.Compact block>
          <Form.Item name="email" noStyle>
            <Input
              type="email"
              aria-label="Email to delete"
              placeholder="name@example.com"
              autoComplete="off"
            />
          </Form.Item>
          <Button danger htmlType="submit" disabled={!isReady} loading={deleteUser.isPending}>
            Delete User
          </Button>
        </Space.Compact>
        <Form.Item name="understood" valuePropName="checked" noStyle>
          <Checkbox className={styles.consent}>I understand that this action is irreversible.</Checkbox>
        </Form.Item>
      </Form>
    </Section>
  );
}
