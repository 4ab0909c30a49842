/** Says where lists look and creates land, for the functions and for the Data API alike. */
export const WORKSPACE_HEADER = "X-Assay-Workspace";
