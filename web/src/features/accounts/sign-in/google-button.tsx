import { GoogleOutlined } from "@ant-design/icons";
import { Alert, Button, Divider } from "antd";
import type { ReactNode } from "react";
import { useGoogleSignIn } from "@/data/accounts/sign-in/mutations.ts";
import { useHasGoogle } from "@/data/accounts/sign-in/queries.ts";
import styles from "./auth-layout.module.css";

/** `returnTo` is the path that a successful sign-in comes back to. */
export function GoogleButton({ label, returnTo }: { label: string; returnTo: string }): ReactNode {
  const isMissing = useHasGoogle() === false;
  const signIn = useGoogleSignIn();

  return (
    <>
      {signIn.error && (
        <Alert type="error" showIcon title="Login with Google failed." description={signIn.error.message} />
      )}
      <Button
        size="large"
        icon={<GoogleOutlined aria-hidden />}
        disabled={isMissing}
        className={styles.google}
        onClick={() => signIn.mutate(returnTo)}
      >
        {isMissing ? "Google sign-in is not configured" : label}
      </Button>
      <Divider plain style={{ margin: 0 }}>
        or
      </Divider>
    </>
  );
}
