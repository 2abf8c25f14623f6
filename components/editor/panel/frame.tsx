import type { ReactNode } from 'react'

interface FrameProps {
  icon: ReactNode
  title: string
  description: string
  tools?: ReactNode
  children: ReactNode
}

export function PanelFrame({ icon, title, description, tools, children }: FrameProps): ReactNode {
  return (
    <>
      <div className="flex shrink-0 items-center gap-2.5 border-b py-2.5 pr-2 pl-4">
        {icon}
        <div className="min-w-0 flex-1">
          <h2 className="truncate font-semibold">{title}</h2>
          <p title={description} className="wrap-anywhere line-clamp-2 text-xs text-muted-foreground">
            {description}
          </p>
        </div>
        <div className="flex">{tools}</div>
      </div>
      <div
        data-panel-body
        className="relative grid min-h-0 flex-1 grid-cols-1 content-start gap-4 overflow-y-auto p-4 pb-8"
      >
        {children}
      </div>
    </>
  )
}
