import { useConfirmDelete } from "../dialogs/use-confirm-delete.ts";

export const BREAKS_CALLERS = "This can break the code that calls it";

/** Goes ahead at once when there is no warning. */
export function useConfirmGoLive(): (warning: string | undefined, goLive: () => void) => void {
  const confirm = useConfirmDelete();
  return (warning, goLive) => {
    if (warning === undefined) {
      goLive();
      return;
    }
    confirm({
      title: BREAKS_CALLERS,
      question: `${warning} Update the callers first.`,
      okText: "Go live anyway",
      onConfirm: goLive,
    });
  };
}
