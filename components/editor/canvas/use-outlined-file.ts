import { useRef } from 'react'
import type { WorkflowFile } from '@/lib/workflow/file'
import { haveSameOutline } from '@/lib/workflow/outline'
import { useEditor } from '../state/context'

/** The draft as it was when its outline last changed. Read no settings or notes from it: typing does not renew it. */
export function useOutlinedFile(): WorkflowFile {
  const known = useRef<{ latest: WorkflowFile; outlined: WorkflowFile }>(undefined)
  return useEditor(({ history }) => {
    const { file } = history.present
    const { latest, outlined = file } = known.current ?? {}
    if (latest !== file)
      known.current = { latest: file, outlined: latest && haveSameOutline(latest, file) ? outlined : file }
    return known.current?.outlined ?? file
  })
}

export function useNotes(): WorkflowFile['notes'] {
  return useEditor(({ history }) => history.present.file.notes)
}
