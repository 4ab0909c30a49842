import { Button, Input, Space } from "antd";
import { useState, type ReactNode, type SubmitEvent } from "react";
import { useInviteUser } from "@/data/admin/mutations.ts";
import { Section } from "@/ui/layout/section.tsx";
import { useToast } from "@/ui/states/use-toast.tsx";

export function InviteUser(): ReactNode {
  const [email, setEmail] = useState("");
  const invite = useInviteUser();
  const toast = useToast();

  function send(event: SubmitEvent): void {
    event.preventDefault();
    if (invite.isPending) return;
    invite.mutate(email, {
      onSuccess: () => {
        setEmail("");
        toast({ type: "success", message: "Invitation sent successfully!" });
      },
    });
  }

  return (
    <Section title="Invite a user" hint="They get a link by e-mail to choose a password.">
      <form noValidate onSubmit={send}>
        <Space.Compact block>
          <Input
            type="email"
            aria-label="Email to invite"
            placeholder="name@example.com"
            autoComplete="off"
            value={email}
            onChange={(event) => setEmail(event.target.value)}
          />
          <Button type="primary" htmlType="submit" disabled={!email.trim()} loading={invite.isPending}>
            Send Invite
          </Button>
        </Space.Compact>
      </form>
    </Section>
  );
}
