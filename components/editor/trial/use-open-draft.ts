import type { OpenDraft } from '@/lib/queries/trials'
import { useEditor, useSession } from '../state/context'

export function useOpenDraft(): OpenDraft {
  const session = useSession()
  const { key, revision } = useEditor(({ summary }) => summary)
  return { key, revision, save: () => session.save() }
}
