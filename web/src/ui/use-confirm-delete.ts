import { App } from "antd";

interface Request {
  title: string;
  question: string;
  onConfirm: () => void;
}

export function useConfirmDelete(): (request: Request) => void {
  const { modal } = App.useApp();
  return ({ title, question, onConfirm }) => {
    modal.confirm({
      title,
      content: question,
      okText: "Delete",
      okButtonProps: { danger: true },
      focusable: { autoFocusButton: "cancel" },
      onOk: () => onConfirm(),
    });
  };
}
