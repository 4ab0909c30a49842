import { formatCount } from "@domain/format.ts";
import { Pagination } from "antd";
import type { ReactNode } from "react";

interface Props {
  page: number;
  pageSize: number;
  total: number;
  onChange: (page: number) => void;
}

export function Pager({ page, ...rest }: Props): ReactNode {
  return (
    <Pagination
      {...rest}
      current={page}
      size="small"
      showSizeChanger={false}
      showTotal={(total, [from, to]) =>
        `${rest.pageSize > 1 ? `${formatCount(from)}–` : ""}${formatCount(to)} of ${formatCount(total)}`
      }
    />
  );
}
