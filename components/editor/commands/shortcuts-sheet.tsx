import type { ReactNode } from 'react'
import { useStore } from 'zustand'
import { Dialog } from '@/components/ui/dialog'
import { closeOverlays, useOverlays } from '../state/overlays'
import { offeredCommands } from '../state/use-palette-command'
import { ShortcutKeys } from './shortcut-keys'
import { useEditorCommands } from './use-editor-commands'

/** What React Flow handles itself. */
const gestures = [
  { group: 'Edit', label: 'Move the selection', shortcut: 'Arrows' },
  { group: 'Edit', label: 'Move it further', shortcut: 'Shift+Arrows' },
  { group: 'Select', label: 'Add to the selection', shortcut: 'Mod+Click' },
  { group: 'Select', label: 'Select with a box', shortcut: 'Shift+Drag' },
  { group: 'View', label: 'Context menu', shortcut: 'Shift+F10' },
]

export function ShortcutsSheet(): ReactNode {
  const isOpen = useOverlays(({ dialog }) => dialog === 'shortcuts')
  return (
    <Dialog open={isOpen} onOpenChange={closeOverlays} size="lg" title="Keyboard shortcuts">
      <Shortcuts />
    </Dialog>
  )
}

function Shortcuts(): ReactNode {
  const own = useEditorCommands().map(({ group, label, shortcuts }) => ({ group, label, shortcut: shortcuts?.[0] }))
  const offered = useStore(offeredCommands).values()
  const rows = [...own, ...gestures, ...offered].filter(({ shortcut }) => shortcut)
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard has to be able to scroll it
    <div tabIndex={0} className="gap-10 outline-none sm:columns-2">
      {[...new Set(rows.map(({ group }) => group))].map((title) => (
        <section key={title} className="break-inside-avoid pb-4">
          <h3 className="pb-1 text-xs font-medium text-muted-foreground">{title}</h3>
          <dl>
            {rows
              .filter(({ group }) => group === title)
              .map(({ label, shortcut = '' }) => (
                <div key={label} className="flex h-7 items-center justify-between gap-3">
                  <dt className="truncate">{label.replace('…', '')}</dt>
                  <dd>
                    <ShortcutKeys shortcut={shortcut} />
                  </dd>
                </div>
              ))}
          </dl>
        </section>
      ))}
    </div>
  )
}
