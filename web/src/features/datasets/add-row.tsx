import { PlusOutlined } from "@ant-design/icons";
import { valueOf } from "@domain/prompts/template.ts";
import { Alert, Button, Drawer, Flex, Form } from "antd";
import { useId, useState, type ReactNode } from "react";
import { useLocation } from "react-router-dom";
import { useAddRow } from "@/data/datasets/mutations.ts";
import { defaultValues, fieldProblem, RowFields, type RowField } from "@/ui/editors/row-fields.tsx";
import { useReturnFocus } from "@/ui/dialogs/use-return-focus.ts";
import { useToast } from "@/ui/states/use-toast.tsx";
import { DraftNotice } from "@/ui/drafts/draft-notice.tsx";
import { useTypedText } from "@/ui/drafts/use-typed-text.ts";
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
  const [blank] = useState(() => ({ values: defaultValues(known), extras: [] as string[] }));
  const typed = useTypedText<typeof blank>(`new-row.${useLocation().pathname}.${datasetId ?? ""}`, blank);
  const { values } = typed.value;
  const extras = typed.value.extras.filter((name) => !known.some((field) => field.name === name));
  const setExtras = (names: string[]): void => typed.set({ values, extras: names });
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
    typed.clearOnceSaved(() =>
      addSample.mutate(sample, {
        onSuccess: (id) => {
          toast({ type: "success", message: "Sample added successfully" });
          onAdded(id);
          onClose();
        },
      }),
    );
  }

  function cancel(): void {
    typed.clear();
    onClose();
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
          <Button onClick={cancel}>Cancel</Button>
          <Button type="primary" htmlType="submit" form={formId} loading={addSample.isPending}>
            Add Sample
          </Button>
        </Flex>
      }
    >
      <DraftNotice draft={typed} />
      <Form id={formId} layout="vertical" requiredMark="optional" onFinish={submit}>
        <RowFields
          fields={fields}
          values={values}
          showProblems={wasSubmitted}
          onChange={(next) => typed.set({ values: next, extras })}
        />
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
