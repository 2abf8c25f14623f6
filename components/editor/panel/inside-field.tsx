import { memo, type ReactNode } from 'react'
import { Field } from '@/components/ui/field'
import { Select } from '@/components/ui/select'
import { nameOf, type WorkflowNode } from '@/lib/workflow/file'
import { isContainer, Nesting } from '@/lib/workflow/nesting'
import { useCommands } from '../state/use-commands'
import { useSettledFile } from './use-settled-file'

const NONE = 'none'
const WRONG = 'wrong'

/** The container that a node stands in. It is how nodes are moved in and out without a mouse. */
export const InsideField = memo(function InsideField({ index }: { index: number }): ReactNode {
  const { nodes } = useSettledFile(index)
  const { moveTo } = useCommands()
  const { kind, parent } = nodes[index] as WorkflowNode
  const nesting = new Nesting(nodes)
  const carried = new Set(nesting.withContent([index]))
  const containers = [...nodes.entries()].filter(([place, node]) => isContainer(node) && !carried.has(place))
  if (parent === undefined && (containers.length === 0 || kind === 'trigger')) return null

  const level = nesting.parentOf(index)
  const isWrong = parent !== undefined && level === undefined
  return (
    <Field label="Inside" error={isWrong ? `It cannot be inside "${parent}". Choose another place.` : undefined}>
      <Select
        value={isWrong ? WRONG : (level ?? NONE)}
        onChange={({ target }) => moveTo([index], target.value === NONE ? undefined : Number(target.value))}
      >
        {isWrong && (
          <option value={WRONG} disabled>
            {parent}
          </option>
        )}
        <option value={NONE}>No container</option>
        {containers.map(([place, node]) => (
          <option key={place} value={place}>
            {nameOf(node)}
          </option>
        ))}
      </Select>
    </Field>
  )
})
