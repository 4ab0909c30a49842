import type { Separator, SeparatorChoice } from "@domain/files/table.ts";
import { truncate } from "@domain/text.ts";
import { Alert, Button, Flex, Tag } from "antd";
import type { ReactNode } from "react";

const SHOWN_COLUMNS = 6;
const SHOWN_LENGTH = 30;

interface Props {
  choices: SeparatorChoice[];
  onChoose: (separator: Separator) => void;
}

export function SeparatorQuestion({ choices, onChoose }: Props): ReactNode {
  return (
    <Alert
      type="info"
      showIcon
      title="This file can be read in more than one way. Which are its columns?"
      description={
        <Flex vertical gap={8}>
          {choices.map(({ separator, columns }) => (
            <Flex key={separator} align="center" gap={8} wrap>
              <Button style={{ width: 160 }} onClick={() => onChoose(separator)}>
                Split at {separator}s
              </Button>
              {columns.slice(0, SHOWN_COLUMNS).map((name, index) => (
                <Tag key={index} variant="outlined" className="mono">
                  {truncate(name, SHOWN_LENGTH)}
                </Tag>
              ))}
              {columns.length > SHOWN_COLUMNS && `and ${columns.length - SHOWN_COLUMNS} more`}
            </Flex>
          ))}
        </Flex>
      }
    />
  );
}
