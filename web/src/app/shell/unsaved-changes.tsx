import { Alert, Button, Flex, Popconfirm, Typography } from "antd";
import { useEffect, type ReactNode } from "react";
import { useLocation } from "react-router-dom";
import { discardDrafts, flushDrafts, unsavedText, useSaveState } from "@/data/drafts/registry.ts";

function flush(): void {
  void flushDrafts();
}

/** Saves waiting edits whenever the user leaves, and says so on every page while some are not saved. */
export function UnsavedChanges(): ReactNode {
  const { pathname } = useLocation();
  const { problem } = useSaveState();

  useEffect(flush, [pathname]);

  useEffect(() => {
    window.addEventListener("online", flush);
    document.addEventListener("visibilitychange", flush);
    return () => {
      window.removeEventListener("online", flush);
      document.removeEventListener("visibilitychange", flush);
    };
  }, []);

  if (problem === null) return null;
  return (
    <Alert
      banner
      type="error"
      title={
        <>
          <strong>Not saved yet, but your text is kept in this tab.</strong> {problem}
        </>
      }
      action={
        <Flex gap={8} align="center">
          <Typography.Text
            copyable={{
              text: unsavedText,
              tooltips: ["Copy my text", "Copied"],
              icon: ["Copy my text", "Copied"],
            }}
          />
          <Button size="small" onClick={flush}>
            Retry now
          </Button>
          <Popconfirm
            title="Discard the changes that are not saved?"
            okText="Discard"
            onConfirm={discardDrafts}
          >
            <Button size="small" type="text">
              Discard changes
            </Button>
          </Popconfirm>
        </Flex>
      }
    />
  );
}
