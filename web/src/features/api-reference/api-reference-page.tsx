import { SearchOutlined } from "@ant-design/icons";
import { Button, Collapse, Input, Tag } from "antd";
import { useDeferredValue, useState, type ReactNode } from "react";
import { Link } from "react-router-dom";
import { useApiDocument, type ApiDocument, type ApiOperation } from "@/data/api-document.ts";
import { apiEndpoint } from "@/data/api.ts";
import { EmptyState } from "@/ui/states/empty-state.tsx";
import { Loaded } from "@/ui/states/loaded.tsx";
import { PageHeader } from "@/ui/layout/page-header.tsx";
import { Section } from "@/ui/layout/section.tsx";
import styles from "./api-reference.module.css";
import { OperationDetails } from "./operation-details.tsx";

const METHOD_COLORS: Record<string, string> = { GET: "blue", POST: "green", PUT: "orange", DELETE: "red" };

interface Route extends ApiOperation {
  method: string;
  path: string;
  tag: string;
}

/** The routes that hold every word of the search. */
function findRoutes({ paths }: ApiDocument, search: string): Route[] {
  const words = search.toLowerCase().split(/\s+/);
  return Object.entries(paths)
    .flatMap(([path, operations]) =>
      Object.entries(operations).map(([method, operation]) => ({
        ...operation,
        method: method.toUpperCase(),
        // The document's paths start at the function's name, which the endpoint already holds.
        path: path.replace(/^\/api(?=\/)/, ""),
        tag: operation.tags?.[0] ?? "Other",
      })),
    )
    .filter(({ method, path, tag, summary }) => {
      const text = [method, path, tag, summary].join(" ").toLowerCase();
      return words.every((word) => text.includes(word));
    })
    .sort((a, b) => a.tag.localeCompare(b.tag) || a.path.localeCompare(b.path));
}

function RouteLine({ route: { method, path, summary } }: { route: Route }): ReactNode {
  return (
    <div className={styles.route}>
      <Tag color={METHOD_COLORS[method]}>{method}</Tag> <code className="mono">{path}</code>{" "}
      <span className={styles.quiet}>{summary}</span>
    </div>
  );
}

function Routes({ document, search }: { document: ApiDocument; search: string }): ReactNode {
  const routes = findRoutes(document, search);
  if (routes.length === 0)
    return <EmptyState icon={<SearchOutlined />} title="No routes match your search" />;
  return [...new Set(routes.map(({ tag }) => tag))].map((tag) => (
    <Section key={tag} title={tag}>
      <Collapse
        ghost
        size="small"
        items={routes
          .filter((route) => route.tag === tag)
          .map((route) => ({
            key: `${route.method} ${route.path}`,
            label: <RouteLine route={route} />,
            children: <OperationDetails operation={route} named={document.components.schemas} />,
          }))}
      />
    </Section>
  ));
}

export function ApiReferencePage(): ReactNode {
  const query = useApiDocument();
  const [search, setSearch] = useState("");
  const shownSearch = useDeferredValue(search);
  return (
    <div className={styles.page}>
      <PageHeader title="API Reference">
        <Button href={`${apiEndpoint()}/openapi.json`} target="_blank">
          OpenAPI document
        </Button>
      </PageHeader>
      <p>
        Paths start at <code className="mono">{apiEndpoint()}</code>. Send a token from{" "}
        <Link to="/apikeys">API Keys</Link> as <code className="mono">Authorization: Bearer</code>.
      </p>
      <Input
        allowClear
        aria-label="Search routes"
        placeholder="Search by path, method or purpose"
        prefix={<SearchOutlined aria-hidden />}
        value={search}
        onChange={(event) => setSearch(event.target.value)}
      />
      <Loaded query={query} failure="Failed to fetch the API's description">
        {(document) => <Routes document={document} search={shownSearch} />}
      </Loaded>
    </div>
  );
}
