import { toast } from 'sonner'
import { download } from '@/components/ui/download'
import { exportAction, exportDraftAction } from '@/lib/actions/transfer'
import { isOutage, unwrap } from '@/lib/queries/client'
import type { ExportedFile } from '@/lib/server/services/transfer/views'
import { writeJson } from '@/lib/value'
import { LEFT_OUT, withoutPrivate } from '@/lib/workflow/export/private'
import type { WorkflowFile } from '@/lib/workflow/file'
import { fileNameOf, writeWorkflowFile } from '@/lib/workflow/file-text'

export function exportSaved(key: string, version: number | 'draft'): Promise<void> {
  return handOver(unwrap(exportAction(key, version)))
}

/** While the server is away, this is the one way to keep edits, so the draft then goes without its parts. */
export function exportOpenDraft(file: WorkflowFile): Promise<void> {
  return handOver(
    unwrap(exportDraftAction(writeJson(file))).catch((error) => {
      if (!isOutage(error)) throw error
      toast.warning('The server cannot be reached', { description: 'The file holds no sub-workflows or modules.' })
      return { name: fileNameOf(file.key), text: writeWorkflowFile(withoutPrivate(file)) }
    }),
  )
}

async function handOver(exporting: Promise<ExportedFile>): Promise<void> {
  try {
    const { name, text } = await exporting
    download(name, text, 'application/json')
    if (!text.includes(LEFT_OUT)) return
    toast.info('Credentials were left out of the file', {
      description: 'An Action has one written in it. Put it in a connection, or enter it again after importing.',
    })
  } catch (error) {
    toast.error('Nothing was exported', { description: (error as Error).message })
  }
}
