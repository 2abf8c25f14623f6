import { createContext, useContext } from 'react'
import { useStore } from 'zustand'
import type { WorkflowFile } from '@/lib/workflow/file'
import type { SaveState } from './autosave'
import type { EditorSession, EditorState } from './session'

export const SessionContext = createContext<EditorSession | null>(null)

export function useSession(): EditorSession {
  const session = useContext(SessionContext)
  if (!session) throw new Error('This component belongs inside the editor')
  return session
}

export function useEditor<Slice>(select: (state: EditorState) => Slice): Slice {
  return useStore(useSession().store, select)
}

export function useFile(): WorkflowFile {
  return useEditor(({ history }) => history.present.file)
}

export function useSaveState(): SaveState {
  return useStore(useSession().autosave.state)
}
