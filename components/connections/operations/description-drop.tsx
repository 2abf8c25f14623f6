import type { UseMutationResult } from '@tanstack/react-query'
import { FileCode } from 'lucide-react'
import type { ReactNode } from 'react'
import { Callout } from '@/components/ui/callout'
import { FileDrop } from '@/components/ui/file-drop'
import { limits } from '@/lib/limits'

export function DescriptionDrop<Preview>({ preview }: { preview: UseMutationResult<Preview, Error, File> }): ReactNode {
  return (
    <>
      <FileDrop
        file={preview.variables}
        isReading={preview.isPending}
        onChoose={(file) => preview.mutate(file)}
        icon={FileCode}
        kinds="OpenAPI 3 or Swagger 2, as JSON or YAML"
        accept=".json,.yaml,.yml,.txt"
        maxBytes={limits.description.bytes}
      />
      {preview.error && <Callout tone="danger">{preview.error.message}</Callout>}
    </>
  )
}
