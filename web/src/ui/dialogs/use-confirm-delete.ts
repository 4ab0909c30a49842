import { App } from "antd";

interface Request {
  title: string;
  question: string;
  okText?: string;
  onConfirm: () => void;
}

export function useConfirmDelete(): (request: Request) => void {
  const { modal } = App.useApp();
  return ({ title, question, okText = "Delete", onConfirm }) => {
    modal.confirm({
      title,
      content: question,
      okText,
      okButtonProps: { danger: true },
      focusable: { autoFocusButton: "cancel" },
      onOk: () => onConfirm(),
    });
  };
}
