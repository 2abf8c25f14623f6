import { createContext, type ReactNode, useContext } from 'react'
import { useStore } from 'zustand'
import type { Person } from '@/lib/nodes/kind'
import { useSession } from '../state/context'
import type { EditorSession } from '../state/session'
import { Trial, type TrialState } from './trial'

const TrialContext = createContext<Trial | null>(null)
const trials = new WeakMap<EditorSession, Trial>()

export function TrialProvider({ viewer, children }: { viewer: Person; children: ReactNode }): ReactNode {
  const session = useSession()
  const trial = trials.get(session) ?? new Trial(session, viewer)
  trials.set(session, trial)
  return <TrialContext value={trial}>{children}</TrialContext>
}

export function useTrial(): Trial {
  const trial = useContext(TrialContext)
  if (!trial) throw new Error('This component belongs inside the editor')
  return trial
}

export function useTrialState<Slice>(select: (state: TrialState) => Slice): Slice {
  return useStore(useTrial().store, select)
}
