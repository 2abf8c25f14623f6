import { Sigma } from 'lucide-react'
import type { ReactNode } from 'react'
import { Button } from '@/components/ui/button'
import { labelOf } from '@/lib/nodes/fields'
import { useScope } from '../settings/scope'
import { isAmount } from './field-types'
import { usableFields } from './usable-fields'

/** Offers the commonest formula of all, which nobody guesses: the sum of a column of line items. */
export function ColumnTotals({ onPick }: { onPick(formula: string): void }): ReactNode {
  const { settings } = useScope()
  const totals = usableFields(settings.fields).flatMap((lines) =>
    (lines.fields ?? [])
      .filter(({ type }) => isAmount(type))
      .map((column) => ({
        label: `Add up ${labelOf(column)} in ${labelOf(lines)}`,
        // Without the fallback, one empty cell would leave the whole total empty.
        formula: `sum(form.${lines.name}, row => row.${column.name} ?? 0)`,
      })),
  )
  return (
    <div className="mt-2 flex flex-wrap gap-1.5 empty:hidden">
      {totals.map(({ label, formula }) => (
        <Button key={formula} size="sm" className="max-w-full" onClick={() => onPick(formula)}>
          <Sigma />
          <span className="truncate">{label}</span>
        </Button>
      ))}
    </div>
  )
}
