import { Button, Modal } from "antd";
import { useState, type ReactNode } from "react";
import { useNavigate } from "react-router-dom";
import { useCopyExample, useExamples } from "@/data/tasks/examples.ts";
import { LoadError } from "@/ui/states/load-error.tsx";
import styles from "./tasks.module.css";

/** One click copies an example into the account and opens it, ready to run. */
export function ExampleList({ heading }: { heading?: string }): ReactNode {
  const query = useExamples();
  const copyExample = useCopyExample();
  const navigate = useNavigate();
  if (query.error) return <LoadError title="Failed to fetch the examples" query={query} />;
  if (!query.data?.length) return null;

  return (
    <div className={styles.examples}>
      {heading && <h2>{heading}</h2>}
      <ul aria-label="Examples">
        {query.data.map(({ id, name, description }) => (
          <li key={id}>
            <h3>{name}</h3>
            <p>{description}</p>
            <Button
              size="small"
              aria-label={`Use this example: ${name}`}
              loading={copyExample.isPending && copyExample.variables === id}
              disabled={copyExample.isPending || copyExample.isSuccess}
              onClick={() =>
                copyExample.mutate(id, { onSuccess: (taskId) => void navigate(`/playground/${taskId}`) })
              }
            >
              Use this example
            </Button>
          </li>
        ))}
      </ul>
    </div>
  );
}

export function ExamplesButton(): ReactNode {
  const [isOpen, setOpen] = useState(false);
  if (useExamples().data?.length === 0) return null;
  return (
    <>
      <Button onClick={() => setOpen(true)}>Examples</Button>
      <Modal
        open={isOpen}
        destroyOnHidden
        title="Start from an example"
        width={840}
        footer={null}
        onCancel={() => setOpen(false)}
      >
        <ExampleList />
      </Modal>
    </>
  );
}
