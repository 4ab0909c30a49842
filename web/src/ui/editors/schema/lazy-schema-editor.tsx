import { lazy, Suspense, type ComponentProps, type ReactNode } from "react";

// The editor brings a schema validator and a regex engine.
const Editor = lazy(async () => ({ default: (await import("./schema-editor.tsx")).SchemaEditor }));

export function LazySchemaEditor(props: ComponentProps<typeof Editor>): ReactNode {
  return (
    <Suspense>
      <Editor {...props} />
    </Suspense>
  );
}
