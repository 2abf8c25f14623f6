// Code that is typed but not saved. It outlives its page, because the Back button cannot be asked to wait.
import { create } from 'zustand'

export interface Edit {
  code: string
  /** The revision that it builds on, so that it never overwrites a later save unasked. */
  revision: number
}

const useEdits = create<ReadonlyMap<string, Edit>>(() => new Map())

export function useEdit(name: string): Edit | undefined {
  return useEdits((edits) => edits.get(name))
}

export function editOf(name: string): Edit | undefined {
  return useEdits.getState().get(name)
}

export function setEdit(name: string, edit: Edit | undefined): void {
  const edits = new Map(useEdits.getState())
  if (edit) edits.set(name, edit)
  else edits.delete(name)
  useEdits.setState(edits, true)
  if (edits.size > 0) addEventListener('beforeunload', warn)
  else removeEventListener('beforeunload', warn)
}

function warn(event: Event): void {
  event.preventDefault()
}
