import type { LucideIcon } from 'lucide-react'
import { useEffect, useRef } from 'react'
import { createStore } from 'zustand'

export interface PaletteCommand {
  id: string
  label: string
  /** The heading that it stands under, such as 'Test' or 'Workflow'. */
  group: string
  icon?: LucideIcon
  /** Such as 'Mod+Enter', where Mod is Ctrl or ⌘. It is only shown: listening for it is up to the caller. */
  shortcut?: string
  disabled?: boolean
  /** Called once the palette has closed, so it may open a dialog or move the focus. */
  run(): unknown
}

/** The commands of the components that are mounted, by id. */
export const offeredCommands = createStore<ReadonlyMap<string, PaletteCommand>>(() => new Map())

/** Offers a command in the command palette for as long as the component is mounted. */
export function usePaletteCommand({ id, label, group, icon, shortcut, disabled, run }: PaletteCommand): void {
  const latestRun = useRef(run)
  useEffect(() => {
    latestRun.current = run
  })
  useEffect(() => {
    const command = { id, label, group, icon, shortcut, disabled, run: () => latestRun.current() }
    offeredCommands.setState((commands) => new Map(commands).set(id, command), true)
    return () =>
      offeredCommands.setState((commands) => new Map([...commands].filter(([, other]) => other !== command)), true)
  }, [id, label, group, icon, shortcut, disabled])
}
