import { toast } from 'sonner'
import { download } from '@/components/ui/download'
import type { WorkflowFile } from '@/lib/workflow/file'
import { fileNameOf, writeWorkflowFile } from '@/lib/workflow/file-text'

/** Hands a draft, or a version, to the browser as a download. */
export async function exportFile(read: () => WorkflowFile | Promise<WorkflowFile>, version?: number): Promise<void> {
  try {
    const file = await read()
    download(fileNameOf(file.key, version), writeWorkflowFile(file), 'application/json')
  } catch (error) {
    toast.error('Nothing was exported', { description: (error as Error).message })
  }
}
