import { useConfirmDelete } from "./use-confirm-delete.ts";

const DEPLOYED =
  "This prompt is selected for deployment. Calls that run this task will fail until you select another.";
const USUAL = "Its messages and their history will be deleted. Earlier sessions keep their own copy.";

export function useConfirmRemoveVariant(
  name: string,
  isDeployed: boolean,
  onConfirm: () => void,
): () => void {
  const confirmDelete = useConfirmDelete();
  return () => confirmDelete({ title: `Remove ${name}`, question: isDeployed ? DEPLOYED : USUAL, onConfirm });
}
