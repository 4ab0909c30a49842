import { CheckOutlined } from "@ant-design/icons";
import { Modal } from "antd";
import type { ReactNode } from "react";
import styles from "./picker-dialog.module.css";
import { useReturnFocus } from "./use-return-focus.ts";

export interface Choice {
  id: string;
  title: string;
  detail: ReactNode;
}

interface Props {
  title: string;
  choices: Choice[];
  selectedId?: string;
  emptyText: string;
  /** Above the list: a search box, an error. */
  children?: ReactNode;
  footer?: ReactNode;
  onChoose: (id: string) => void;
  onClose: () => void;
}

export function PickerDialog(props: Props): ReactNode {
  const { title, choices, selectedId, emptyText, children, footer = null, onChoose, onClose } = props;
  useReturnFocus();
  return (
    <Modal open title={title} footer={footer} onCancel={onClose}>
      {children}
      {choices.length === 0 && <p className={styles.empty}>{emptyText}</p>}
      <ul className={styles.list}>
        {choices.map((choice) => (
          <li key={choice.id}>
            <button
              type="button"
              aria-current={choice.id === selectedId}
              onClick={() => {
                onChoose(choice.id);
                onClose();
              }}
            >
              <span className={styles.title}>{choice.title}</span>
              <span className={styles.detail}>{choice.detail}</span>
              {choice.id === selectedId && <CheckOutlined aria-hidden className={styles.check} />}
            </button>
          </li>
        ))}
      </ul>
    </Modal>
  );
}
