/** For a `Canvas` that only shows a workflow: one node at a time can be chosen, and nothing can be changed. */
export const READ_ONLY = {
  defaultEdgeOptions: { selectable: false },
  nodesDraggable: false,
  nodesConnectable: false,
  edgesFocusable: false,
  selectionKeyCode: null,
  multiSelectionKeyCode: null,
  panActivationKeyCode: null,
}
