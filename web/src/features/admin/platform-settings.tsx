import type { SettingsChange } from "@contract/accounts/admin.ts";
import { formatDollars } from "@domain/format.ts";
import { Button, Form, Switch } from "antd";
import type { ReactNode } from "react";
import { useChangeSettings } from "@/data/admin/mutations.ts";
import { usePlatformSettings } from "@/data/admin/queries.ts";
import { Loaded } from "@/ui/states/loaded.tsx";
import { Section } from "@/ui/layout/section.tsx";
import { useToast } from "@/ui/states/use-toast.tsx";
import styles from "./admin.module.css";
import { DollarInput } from "./dollar-input.tsx";
import { REQUIRED } from "./rules.ts";

export function PlatformSettings(): ReactNode {
  const query = usePlatformSettings();
  const change = useChangeSettings();
  const toast = useToast();

  function save(fields: SettingsChange): void {
    change.mutate(fields, { onSuccess: () => toast({ type: "success", message: "Settings saved." }) });
  }

  return (
    <Section
      title="Platform"
      hint="Every account gets credits, so the cap and sign-up decide the largest possible bill."
    >
      <Loaded query={query} failure="Failed to fetch the settings">
        {({ spent_this_month: spent, ...settings }) => (
          // The key brings in what another admin has saved meanwhile.
          <Form<SettingsChange>
            key={JSON.stringify(settings)}
            name="platform"
            layout="vertical"
            requiredMark={false}
            initialValues={settings}
            onFinish={save}
          >
            <div className={styles.fields}>
              <Form.Item
                name="monthly_cap"
                label="Monthly cap over all users"
                extra={`${formatDollars(spent)} spent this month`}
                rules={[REQUIRED]}
              >
                <DollarInput />
              </Form.Item>
              {Object.keys(settings.package_limits).map((name) => (
                <Form.Item
                  key={name}
                  name={["package_limits", name]}
                  label={`Limit of the ${name} package`}
                  rules={[REQUIRED]}
                >
                  <DollarInput />
                </Form.Item>
              ))}
              <Form.Item name="invite_only" label="Invite-only sign-up">
                <Switch />
              </Form.Item>
            </div>
            <Button htmlType="submit" loading={change.isPending}>
              Save Settings
            </Button>
          </Form>
        )}
      </Loaded>
    </Section>
  );
}
