import type { UseQueryResult } from "@tanstack/react-query";
import { Input, Table, type TableProps } from "antd";
import { useState, type ReactNode } from "react";
import type { PageChoice } from "@/data/admin/queries.ts";
import type { Page } from "@/data/api.ts";
import { Loaded } from "@/ui/states/loaded.tsx";
import { Pager } from "@/ui/layout/pager.tsx";
import { Section } from "@/ui/layout/section.tsx";
import styles from "./admin.module.css";

interface Props<Row> extends Pick<TableProps<Row>, "columns" | "rowKey"> {
  title: string;
  hint: string;
  action?: ReactNode;
  /** Without it, there is no search box. */
  searchLabel?: string;
  pageSize?: number;
  /** Keeps a long page to a fixed height. */
  scrolls?: boolean;
  usePage: (choice: PageChoice) => UseQueryResult<Page<Row>>;
  failure: string;
  empty: string;
}

/** A table that the server pages and searches. */
export function PagedSection<Row>(props: Props<Row>): ReactNode {
  const {
    title,
    hint,
    action,
    searchLabel,
    pageSize = 10,
    scrolls,
    usePage,
    failure,
    empty,
    ...table
  } = props;
  const [choice, setChoice] = useState({ page: 1, search: "" });
  const query = usePage({ ...choice, pageSize });
  const turnTo = (page: number): void => setChoice({ ...choice, page });

  // The only row of the last page may just have been removed.
  const lastPage = Math.max(1, Math.ceil((query.data?.total ?? Infinity) / pageSize));
  if (choice.page > lastPage) turnTo(lastPage);

  const search = searchLabel && (
    <Input
      allowClear
      aria-label={searchLabel}
      placeholder={searchLabel}
      maxLength={200}
      className={styles.search}
      onChange={(event) => setChoice({ page: 1, search: event.target.value.trim() })}
    />
  );

  return (
    <Section
      title={title}
      hint={hint}
      actions={
        <>
          {search}
          {action}
        </>
      }
    >
      <Loaded query={query} failure={failure}>
        {({ items, total }) =>
          total === 0 ? (
            <p className={styles.empty}>{empty}</p>
          ) : (
            <>
              <div className={scrolls ? styles.scrolls : undefined} tabIndex={scrolls ? 0 : undefined}>
                <Table<Row> {...table} size="small" dataSource={items} pagination={false} />
              </div>
              {total > pageSize && (
                <div className={styles.pager}>
                  <Pager page={choice.page} pageSize={pageSize} total={total} onChange={turnTo} />
                </div>
              )}
            </>
          )
        }
      </Loaded>
    </Section>
  );
}
