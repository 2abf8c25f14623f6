import { Maximize2, Minimize2 } from 'lucide-react'
import type { ReactNode } from 'react'
import { cn } from '@/components/ui/cn'
import { IconButton } from '../settings/list'
import { closeWidePanel, openWidePanel, useIsPanelWide } from './use-panel-width'

interface HeaderProps {
  icon: ReactNode
  title: string
  description: string
  tools?: ReactNode
  /** It has a wide view on every screen. The others open only on a phone, where the narrow panel is just this header. */
  hasPanes?: boolean
}

export function PanelHeader({ icon, title, description, tools, hasPanes }: HeaderProps): ReactNode {
  const isWide = useIsPanelWide()
  return (
    <div
      className={cn(
        'relative flex shrink-0 items-center gap-2.5 border-b py-2.5 pr-2 pl-4',
        !isWide && 'max-md:border-b-0',
      )}
    >
      {icon}
      <div className="min-w-0 flex-1">
        <h2 className="truncate font-semibold">{title}</h2>
        <p title={description} className="wrap-anywhere line-clamp-2 text-xs text-muted-foreground max-md:line-clamp-1">
          {description}
        </p>
      </div>
      <div className="flex items-center">
        <IconButton
          icon={isWide ? Minimize2 : Maximize2}
          label={isWide ? 'Back to the canvas' : 'Open the wide view'}
          title={isWide ? 'Back to the canvas (Esc)' : 'Open the wide view (Alt+Enter)'}
          // On a phone, a tap anywhere on the header opens it.
          className={cn(
            isWide ? 'order-last' : 'max-md:before:absolute max-md:before:inset-0',
            !hasPanes && !isWide && 'md:hidden',
          )}
          onClick={isWide ? closeWidePanel : openWidePanel}
        />
        <div className="relative flex items-center">{tools}</div>
      </div>
    </div>
  )
}

export function PanelBody({ children }: { children: ReactNode }): ReactNode {
  const isWide = useIsPanelWide()
  return (
    <div
      data-panel-body
      className={cn(
        'relative grid min-h-0 flex-1 grid-cols-1 content-start gap-4 overflow-y-auto p-4 pb-8',
        !isWide && 'max-md:hidden',
      )}
    >
      {children}
    </div>
  )
}

export function PanelFrame({ children, ...header }: HeaderProps & { children: ReactNode }): ReactNode {
  return (
    <>
      <PanelHeader {...header} />
      <PanelBody>{children}</PanelBody>
    </>
  )
}
