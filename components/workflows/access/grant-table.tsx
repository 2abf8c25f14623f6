import type { ReactNode } from 'react'
import { counted } from '@/lib/counted'
import { forEverybody, type Right, rightLook, rights, toggled } from '@/lib/rights'
import type { GrantView } from '@/lib/server/services/access/grants'
import { Checkbox } from '../../ui/checkbox'
import { Table, TableBody, TableCell, TableHead, TableHeader, TableRow } from '../../ui/table'

interface GrantTableProps {
  rows: GrantView[]
  grantable: Right[]
  onEdit(row: GrantView): void
}

export function GrantTable({ rows, grantable, onEdit }: GrantTableProps): ReactNode {
  return (
    <div className="overflow-hidden rounded-lg border">
      <Table folds aria-label="Rights">
        <TableHeader>
          <TableRow>
            <TableHead>Who</TableHead>
            {rights.map((right) => (
              <TableHead key={right} className="w-16 px-1.5 text-center">
                {rightLook[right].label}
              </TableHead>
            ))}
          </TableRow>
        </TableHeader>
        <TableBody>
          {rows.map((row) => (
            <TableRow key={row.to}>
              <TableCell className="max-w-48 py-2">
                <p className="truncate font-medium">{row.name}</p>
                <p className="truncate text-xs text-muted-foreground">{detailOf(row)}</p>
              </TableCell>
              {rights.map((right) => (
                <TableCell key={right} label={rightLook[right].label} className="px-1.5">
                  {(row.to !== 'everybody' || forEverybody.includes(right)) && (
                    <Checkbox
                      className="@min-[34rem]:mx-auto"
                      aria-label={`${rightLook[right].label}: ${row.name}`}
                      checked={row.rights.includes(right)}
                      disabled={!grantable.includes(right)}
                      onCheckedChange={() => onEdit({ ...row, rights: toggled(row.rights, right) })}
                    />
                  )}
                </TableCell>
              ))}
            </TableRow>
          ))}
        </TableBody>
      </Table>
    </div>
  )
}

function detailOf({ to, people }: GrantView): string | undefined {
  if (to.startsWith('group:')) return people === null ? 'Group' : `Group · ${counted(people, 'member')}`
  if (to.includes('@')) return people === 0 ? `${to} · Deactivated` : to
  return undefined
}
