import { Keyboard } from 'lucide-react'
import type { ReactNode } from 'react'
import { Button } from '@/components/ui/button'
import { Dialog } from '@/components/ui/dialog'
import { Kbd } from '@/components/ui/kbd'
import { shortcuts } from './use-inbox-keys'

export function ShortcutsDialog(props: { open: boolean; onOpenChange: (open: boolean) => void }): ReactNode {
  const trigger = (
    <Button variant="ghost" iconOnly aria-label="Keyboard shortcuts" className="pointer-coarse:hidden max-sm:hidden">
      <Keyboard />
    </Button>
  )
  return (
    <Dialog {...props} title="Keyboard shortcuts" trigger={trigger}>
      <dl className="grid grid-cols-1 gap-2.5">
        {shortcuts.map(([keys, meaning]) => (
          <div key={meaning} className="flex items-center justify-between gap-4">
            <dt>{meaning}</dt>
            <dd className="flex gap-1">
              {keys.map((key) => (
                <Kbd key={key}>{key}</Kbd>
              ))}
            </dd>
          </div>
        ))}
      </dl>
    </Dialog>
  )
}
