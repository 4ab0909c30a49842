import { formatLimit } from "@contract/accounts/account.ts";
import type { AccountTerms, UserStats } from "@contract/accounts/admin.ts";
import { Form, Radio } from "antd";
import type { ReactNode } from "react";
import { useSetAccountTerms } from "@/data/admin/mutations.ts";
import { usePlatformSettings } from "@/data/admin/queries.ts";
import { FormDialog } from "@/ui/dialogs/form-dialog.tsx";
import { DollarInput } from "./dollar-input.tsx";

export function UserLimitsDialog({ user, onClose }: { user: UserStats; onClose: () => void }): ReactNode {
  const save = useSetAccountTerms(user.user_id);
  const packages = Object.entries(usePlatformSettings().data?.package_limits ?? {});

  return (
    <FormDialog<AccountTerms>
      title={`Limits of ${user.user_email}`}
      submitLabel="Save"
      initialValues={user}
      isPending={save.isPending}
      onSubmit={(terms) => save.mutate(terms, { onSuccess: onClose })}
      onClose={onClose}
    >
      <Form.Item name="package" label="Package">
        <Radio.Group
          options={packages.map(([name, limit]) => ({
            value: name,
            label: `${name} (${formatLimit(limit)})`,
          }))}
        />
      </Form.Item>
      <Form.Item
        name="limit_override"
        label="Custom monthly limit"
        extra="Leave it empty for the package's limit. 0 keeps this user off the shared key."
      >
        <DollarInput />
      </Form.Item>
    </FormDialog>
  );
}
