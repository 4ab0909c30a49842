import { PlusOutlined } from "@ant-design/icons";
import { valueOf } from "@domain/prompts/template.ts";
import { Alert, Button, Drawer, Flex, Form } from "antd";
import { useId, useState, type ReactNode } from "react";
import { useAddRow } from "@/data/datasets/mutations.ts";
import { defaultValues, fieldProblem, RowFields, type RowField } from "@/ui/editors/row-fields.tsx";
import { useReturnFocus } from "@/ui/dialogs/use-return-focus.ts";
import { useToast } from "@/ui/states/use-toast.tsx";
import { fieldsFor, type Column } from "./columns.ts";
import { NewColumnField } from "./new-column-field.tsx";

interface Props {
  /** Without one, the sample starts a dataset. */
  datasetId: string | undefined;
  columns: Column[];
  onAdded: (datasetId: string) => void;
}

function AddRowDrawer({ datasetId, columns, onAdded, onClose }: Props & { onClose: () => void }): ReactNode {
  const [known] = useState(() => fieldsFor(columns));
  const [extras, setExtras] = useState<string[]>([]);
  const [values, setValues] = useState(() => defaultValues(known));
  const [wasSubmitted, setSubmitted] = useState(false);
  const addSample = useAddRow(datasetId);
  const toast = useToast();
  useReturnFocus();
  const formId = useId();

  const fields: RowField[] = [
    ...known,
    ...extras.map((name) => ({ name, onRemove: () => setExtras(extras.filter((other) => other !== name)) })),
  ];
  const sample = Object.fromEntries(fields.map(({ name }) => [name, valueOf(values, name) ?? ""]));
  const isEmpty = Object.values(sample).every((value) => value.trim() === "");
  const hasProblem = fields.some((field) => fieldProblem(field, values));

  function submit(): void {
    setSubmitted(true);
    if (isEmpty || hasProblem || addSample.isPending) return;
    addSample.mutate(sample, {
      onSuccess: (id) => {
        toast({ type: "success", message: "Sample added successfully" });
        onAdded(id);
        onClose();
      },
    });
  }

  return (
    <Drawer
      open
      title="Add Sample"
      size={460}
      mask={{ closable: isEmpty }}
      onClose={onClose}
      footer={
        <Flex justify="flex-end" gap={8}>
          <Button onClick={onClose}>Cancel</Button>
          <Button type="primary" htmlType="submit" form={formId} loading={addSample.isPending}>
            Add Sample
          </Button>
        </Flex>
      }
    >
      <Form id={formId} layout="vertical" requiredMark="optional" onFinish={submit}>
        <RowFields fields={fields} values={values} showProblems={wasSubmitted} onChange={setValues} />
      </Form>
      <Flex vertical gap={16}>
        {wasSubmitted && isEmpty && !hasProblem && (
          <Alert type="error" showIcon title="Enter at least one value." />
        )}
        <NewColumnField
          taken={fields.map(({ name }) => name)}
          onAdd={(name) => setExtras([...extras, name])}
        />
      </Flex>
    </Drawer>
  );
}

export function AddRowButton(props: Props): ReactNode {
  const [isOpen, setOpen] = useState(false);
  return (
    <>
      <Button icon={<PlusOutlined aria-hidden />} onClick={() => setOpen(true)}>
        Add Sample
      </Button>
      {isOpen && <AddRowDrawer {...props} onClose={() => setOpen(false)} />}
    </>
  );
}
