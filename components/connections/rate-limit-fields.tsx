import type { ReactNode } from 'react'
import { describeDuration, parseDuration } from '@/lib/nodes/duration'
import { ChoiceField, TextField, useConnectionForm } from './form-context'

const usualWindows = ['PT1S', 'PT10S', 'PT1M', 'PT15M', 'PT1H', 'P1D']

export function RateLimitFields(): ReactNode {
  const { per } = useConnectionForm().draft
  // The API takes any duration.
  const windows = [...new Set([...usualWindows, per])].map((text) => [text, describeDuration(parseDuration(text) ?? 0)])
  return (
    <div className="grid grid-cols-2 gap-4">
      <TextField setting="count" label="Calls at most" type="number" placeholder="No limit" />
      <ChoiceField setting="per" label="In any" options={Object.fromEntries(windows)} />
    </div>
  )
}
