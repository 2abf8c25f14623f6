import { toast } from 'sonner'
import type { WorkflowFile } from '@/lib/workflow/file'
import { fileNameOf, writeWorkflowFile } from '@/lib/workflow/file-text'

/** A browser may start reading a download some time after the click. */
const DOWNLOAD_KEPT_MS = 60_000

/** Hands a draft, or a version, to the browser as a download. */
export async function exportFile(read: () => WorkflowFile | Promise<WorkflowFile>, version?: number): Promise<void> {
  try {
    const file = await read()
    const link = document.createElement('a')
    link.href = URL.createObjectURL(new Blob([writeWorkflowFile(file)], { type: 'application/json' }))
    link.download = fileNameOf(file.key, version)
    link.click()
    setTimeout(() => URL.revokeObjectURL(link.href), DOWNLOAD_KEPT_MS)
  } catch (error) {
    toast.error('Nothing was exported', { description: (error as Error).message })
  }
}
