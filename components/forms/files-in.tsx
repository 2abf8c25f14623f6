import { type ReactNode, useMemo } from 'react'
import { limits } from '@/lib/limits'
import { isFile } from '@/lib/nodes/call/body'
import type { FileValue } from '@/lib/nodes/fields'
import type { Json } from '@/lib/value'
import { FileLink } from './form-values'

/** Links to the files anywhere in a value that no form describes. */
export function FilesIn({ value }: { value: Json }): ReactNode {
  const files = useMemo(() => [...gather(value, new Map()).values()], [value])
  if (files.length === 0) return null
  return (
    <ul aria-label="Files" className="grid grid-cols-1 gap-1">
      {files.map((file) => (
        <li key={file.id}>
          <FileLink file={file} />
        </li>
      ))}
    </ul>
  )
}

function gather(value: Json, found: Map<string, FileValue>): Map<string, FileValue> {
  if (typeof value !== 'object' || value === null || found.size === limits.files.perForm) return found
  if (isFile(value)) return found.set(value.id, value)
  for (const item of Object.values(value)) gather(item, found)
  return found
}
