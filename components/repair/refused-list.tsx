import Link from 'next/link'
import type { ReactNode } from 'react'
import type { Batch } from '@/lib/server/services/requests/bulk'

export function RefusedList({ title, refused }: { title: string; refused: Batch['refused'] }): ReactNode {
  if (refused.length === 0) return null
  return (
    <div className="grid grid-cols-1 gap-1.5">
      <h3 className="font-medium">{title}</h3>
      <ul aria-label={title} className="max-h-48 divide-y overflow-y-auto rounded-lg border">
        {refused.map(({ request, message }) => (
          <li key={request.id} className="flex items-start gap-3 px-3 py-2">
            <Link href={`/requests/${request.id}`} prefetch={false} className="font-medium text-link hover:underline">
              #{request.number}
            </Link>
            <span className="wrap-anywhere min-w-0">{message}</span>
          </li>
        ))}
      </ul>
    </div>
  )
}
