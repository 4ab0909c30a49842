import { Table } from "antd";
import { Fragment, type ReactNode } from "react";
import type { ApiOperation, ApiPayload, ApiSchema } from "@/data/api-document.ts";
import styles from "./api-reference.module.css";
import { fieldsOf, typeOf, type Field, type NamedSchemas } from "./shapes.ts";

const PARAMETER_PLACES = { path: "Path", query: "Query" };

function Fields({ schema, named }: { schema: ApiSchema; named: NamedSchemas }): ReactNode {
  const fields = fieldsOf(schema, named);
  if (fields.length === 0) return null;
  return (
    <Table<Field>
      size="small"
      tableLayout="fixed"
      showHeader={false}
      pagination={false}
      dataSource={fields}
      columns={[
        {
          width: "32%",
          render: (_, { name, required }) => (
            <>
              <code className="mono">{name}</code>{" "}
              {!required && <small className={styles.quiet}>optional</small>}
            </>
          ),
        },
        { width: "32%", render: (_, { type }) => <code className="mono">{type}</code> },
        { dataIndex: "notes", className: styles.quiet },
      ]}
    />
  );
}

function Payload(props: { title: string; payload: ApiPayload; named: NamedSchemas }): ReactNode {
  const { title, payload, named } = props;
  return (
    <section aria-label={title}>
      <h3>
        {title} <span className={styles.quiet}>{payload.description}</span>
      </h3>
      {Object.entries(payload.content ?? {}).map(([mediaType, { schema = {} }]) => (
        <Fragment key={mediaType}>
          <p className="mono">
            <span className={styles.quiet}>{mediaType}</span> {typeOf(schema, named)}
          </p>
          <Fields schema={schema} named={named} />
        </Fragment>
      ))}
    </section>
  );
}

export function OperationDetails(props: { operation: ApiOperation; named: NamedSchemas }): ReactNode {
  const { description, security, parameters = [], requestBody, responses } = props.operation;
  const { named } = props;
  return (
    <div className={styles.details}>
      {description && <p>{description}</p>}
      {security?.length === 0 && <p>Needs no token.</p>}
      {Object.entries(PARAMETER_PLACES).map(([place, title]) => {
        const here = parameters.filter((parameter) => parameter.in === place);
        const properties = Object.fromEntries(here.map(({ name, schema = {} }) => [name, schema]));
        const required = here.filter((parameter) => parameter.required).map(({ name }) => name);
        return (
          here.length > 0 && (
            <section key={place} aria-label={title}>
              <h3>{title}</h3>
              <Fields schema={{ properties, required }} named={named} />
            </section>
          )
        );
      })}
      {requestBody && <Payload title="Body" payload={{ content: requestBody.content }} named={named} />}
      {Object.entries(responses).map(([status, payload]) => (
        <Payload
          key={status}
          title={status === "default" ? "Any other status" : `Answer ${status}`}
          payload={payload}
          named={named}
        />
      ))}
    </div>
  );
}
