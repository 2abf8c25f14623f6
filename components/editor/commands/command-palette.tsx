import { Command } from 'cmdk'
import { Search } from 'lucide-react'
import { Dialog } from 'radix-ui'
import { type ReactNode, useRef, useState } from 'react'
import { cn } from '@/components/ui/cn'
import { modalClasses, overlayClasses } from '@/components/ui/styles'
import { useReturnFocus } from '@/components/ui/use-return-focus'
import { closeOverlays, useOverlays } from '../state/overlays'
import { matches } from './shortcut'
import { ShortcutKeys } from './shortcut-keys'
import { type PaletteMode, type Row, usePaletteRows } from './use-palette-rows'

const texts = {
  commands: { title: 'Command palette', placeholder: 'Run a command, add a node or go to one' },
  find: { title: 'Find a node', placeholder: 'Find by name, id, kind or any text in the settings' },
}

/** Also serves for finding a node, with all but the nodes and notes left out. */
export function CommandPalette(): ReactNode {
  const mode = useOverlays(({ dialog }) => (dialog === 'commands' || dialog === 'find' ? dialog : undefined))
  const picked = useRef<Row>(undefined)
  const focus = useReturnFocus()
  if (!mode) return null
  return (
    <Dialog.Root open onOpenChange={closeOverlays}>
      <Dialog.Portal>
        <Dialog.Overlay className={overlayClasses} />
        <Dialog.Content
          aria-describedby={undefined}
          className={cn(modalClasses, 'max-w-xl overflow-hidden')}
          {...focus}
          onCloseAutoFocus={(event) => {
            focus.onCloseAutoFocus(event)
            const row = picked.current
            picked.current = undefined
            if (row) queueMicrotask(row.run)
          }}
          onKeyDown={(event) => {
            if (!['Mod+K', 'Mod+F'].some((shortcut) => matches(shortcut, event.nativeEvent))) return
            event.preventDefault()
            closeOverlays()
          }}
        >
          <Dialog.Title className="sr-only">{texts[mode].title}</Dialog.Title>
          <Rows
            mode={mode}
            onPick={(row) => {
              picked.current = row
              closeOverlays()
            }}
          />
        </Dialog.Content>
      </Dialog.Portal>
    </Dialog.Root>
  )
}

function Rows({ mode, onPick }: { mode: PaletteMode; onPick(row: Row): void }): ReactNode {
  const [search, setSearch] = useState('')
  const { groups, more } = usePaletteRows(mode, search)
  return (
    <Command
      label={texts[mode].placeholder}
      shouldFilter={false}
      vimBindings={false}
      loop
      className="flex min-h-0 flex-col"
    >
      <div className="flex h-12 shrink-0 items-center gap-2.5 border-b px-4">
        <Search aria-hidden className="size-4 shrink-0 text-muted-foreground" />
        <Command.Input
          value={search}
          onValueChange={setSearch}
          maxLength={200}
          placeholder={texts[mode].placeholder}
          className="h-full min-w-0 flex-1 text-base outline-none placeholder:text-muted-foreground pointer-coarse:text-lg"
        />
      </div>
      <Command.List
        label="Results"
        className={cn('max-h-96 scroll-py-8 overflow-y-auto p-1.5', groups.length === 0 && 'hidden')}
      >
        {groups.map(({ title, rows }) => (
          <Command.Group
            key={title}
            value={title}
            heading={<span className="block px-2.5 pt-2 pb-1 text-xs font-medium text-muted-foreground">{title}</span>}
          >
            {rows.map((row) => (
              <Command.Item
                key={row.id}
                value={row.id}
                disabled={row.disabled}
                onSelect={() => onPick(row)}
                className="flex h-9 cursor-pointer items-center gap-2.5 rounded-md px-2.5 aria-disabled:cursor-not-allowed aria-disabled:text-muted-foreground aria-selected:bg-accent"
              >
                <span className="grid size-5 shrink-0 place-items-center text-muted-foreground [&>svg]:size-4">
                  {row.icon}
                </span>
                <span className="max-w-3/4 shrink-0 truncate">{row.label}</span>
                <span className="min-w-0 flex-1 truncate text-xs text-muted-foreground">{row.detail}</span>
                {row.shortcut && <ShortcutKeys shortcut={row.shortcut} />}
              </Command.Item>
            ))}
          </Command.Group>
        ))}
      </Command.List>
      <p
        role="status"
        className={cn(
          'shrink-0 text-muted-foreground empty:hidden',
          groups.length === 0 ? 'px-4 py-8 text-center' : 'border-t px-4 py-2 text-xs',
        )}
      >
        {groups.length === 0 && 'Nothing matches.'}
        {more > 0 && `Type to search ${more} more ${more === 1 ? 'node' : 'nodes'}.`}
      </p>
    </Command>
  )
}
