'use client'

import type { ReactNode } from 'react'
import { Select } from '@/components/ui/select'
import { byName } from '@/lib/by-name'
import { useForms } from '@/lib/queries/lists'

interface WorkflowFilterProps {
  value: string
  onChange: (key: string) => void
  className?: string
}

export function WorkflowFilter({ value, onChange, className }: WorkflowFilterProps): ReactNode {
  const workflows = useForms().data?.toSorted(byName) ?? []
  const isUnlisted = value !== '' && !workflows.some(({ key }) => key === value)
  return (
    <Select aria-label="Workflow" value={value} onChange={({ target }) => onChange(target.value)} className={className}>
      <option value="">Any workflow</option>
      {isUnlisted && <option value={value}>{value}</option>}
      {workflows.map(({ key, name }) => (
        <option key={key} value={key}>
          {name}
        </option>
      ))}
    </Select>
  )
}
