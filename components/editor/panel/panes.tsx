import { type ReactNode, useCallback, useState } from 'react'
import { cn } from '@/components/ui/cn'
import { SegmentedControl } from '@/components/ui/segmented-control'
import { DataPane } from '../data/data-pane'
import { useEditor } from '../state/context'
import { OutputPane } from '../trial/output-pane'
import { PanelBody } from './frame'
import { useIsPanelWide } from './use-panel-width'

const panes = [
  { value: 'data', label: 'Data in' },
  { value: 'settings', label: 'Settings' },
  { value: 'output', label: 'Output' },
] as const

type PaneName = (typeof panes)[number]['value']

/** The settings keep their place in the tree, so that widening the panel loses neither focus nor typing. */
export function Panes({ index, children }: { index: number; children: ReactNode }): ReactNode {
  const isWide = useIsPanelWide()
  const isSought = useEditor(({ sought }) => sought !== null)
  const [tab, setTab] = useState<PaneName>('settings')
  if (tab !== 'settings' && (isSought || !isWide)) setTab('settings')
  const showSettings = useCallback(() => setTab('settings'), [])

  const pane = (name: PaneName, className: string): string =>
    cn('min-h-0 min-w-0 flex-col', name === tab ? 'flex' : 'hidden @4xl/panel:flex', className)
  return (
    <>
      {isWide && (
        <div className="shrink-0 border-b px-3 py-2 @4xl/panel:hidden">
          <SegmentedControl aria-label="Pane" className="w-full" options={panes} value={tab} onValueChange={setTab} />
        </div>
      )}
      <div className="grid min-h-0 flex-1 grid-cols-1 grid-rows-1 @4xl/panel:grid-cols-[minmax(0,5fr)_minmax(0,8fr)_minmax(0,6fr)]">
        {isWide && (
          <section aria-label="Data coming in" className={pane('data', 'bg-background @4xl/panel:border-r')}>
            <PaneTitle>Data in</PaneTitle>
            <DataPane showSettings={showSettings} />
          </section>
        )}
        <div className={pane('settings', '')}>
          {isWide && <PaneTitle>Settings</PaneTitle>}
          <PanelBody>{children}</PanelBody>
        </div>
        {isWide && (
          <div className={pane('output', 'bg-background @4xl/panel:border-l')}>
            <PaneTitle>Output</PaneTitle>
            <div className="relative min-h-0 flex-1 overflow-y-auto p-3">
              <OutputPane index={index} />
            </div>
          </div>
        )}
      </div>
    </>
  )
}

function PaneTitle({ children }: { children: ReactNode }): ReactNode {
  return <h3 className="hidden h-10 shrink-0 items-center border-b px-4 font-medium @4xl/panel:flex">{children}</h3>
}
