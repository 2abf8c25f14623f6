// Databases differ in how they order text, so names are ordered here.
import { byName } from '../../../by-name'

interface Named {
  key: string
  name: string
}

/** The key settles ties, so that every workflow has one place. */
function compare(left: Named, right: Named): number {
  return byName(left, right) || Number(left.key > right.key) - Number(left.key < right.key)
}

/** It holds the place itself, which stays good if that workflow is renamed or removed. A key has no space. */
export function nameCursor({ key, name }: Named): string {
  return `${key} ${name}`
}

/** The keys of the first `count` workflows by name that follow the cursor. */
export function keysByName(workflows: Named[], after: string | undefined, count: number): string[] {
  const [key = '', ...words] = after?.split(' ') ?? []
  const last = { key, name: words.join(' ') }
  const following = after === undefined ? workflows : workflows.filter((workflow) => compare(workflow, last) > 0)
  return following
    .toSorted(compare)
    .slice(0, count)
    .map((workflow) => workflow.key)
}
