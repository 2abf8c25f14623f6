import { type Change, isEmptyDiff, type WorkflowDiff } from '.'

const CHANGES: Change[] = ['added', 'changed', 'removed']

/** Such as "1 node added, 2 changed; 1 edge removed". */
export function summarizeDiff(diff: WorkflowDiff): string {
  if (isEmptyDiff(diff)) return 'no changes'
  const asChanged = (list: unknown[]): { change: Change }[] => list.map(() => ({ change: 'changed' }))
  const clauses = [
    tally('node', diff.nodes),
    tally('edge', diff.edges),
    tally('workflow setting', asChanged(diff.workflow)),
    tally('shared part', asChanged(diff.parts)),
  ]
  return clauses.filter(Boolean).join('; ')
}

function tally(noun: string, items: { change: Change }[]): string {
  return CHANGES.map((change) => ({ change, count: items.filter((item) => item.change === change).length }))
    .filter(({ count }) => count > 0)
    .map(({ change, count }, index) =>
      index === 0 ? `${count} ${noun}${count === 1 ? '' : 's'} ${change}` : `${count} ${change}`,
    )
    .join(', ')
}
