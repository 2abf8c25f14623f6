import { type ReactNode, useState } from 'react'
import { Button } from '@/components/ui/button'
import { Callout } from '@/components/ui/callout'
import { Dialog, DialogClose } from '@/components/ui/dialog'
import { BPMN_ENDINGS, isBpmnName } from '@/lib/bpmn/file-name'
import { findWorkflow } from '@/lib/queries/versions'
import { describeFault, readWorkflowFile } from '@/lib/workflow/file-text'
import { BpmnDialog } from './bpmn/bpmn-dialog'
import { type Destination, ImportDialog, type Importing } from './import-dialog'

type Picked = Importing | { bpmn: File } | { fileName: string; causes: string[] }

/**
 * Lets the author pick a workflow file, shows what is in it, and asks.
 * Without `findDestination` it can become a new workflow, or the draft of the one that has its key.
 */
export function useImport(findDestination?: () => Promise<Destination>): { pick(): void; dialog: ReactNode } {
  const [picked, setPicked] = useState<Picked | null>(null)
  const close = (): void => setPicked(null)

  async function read(source: File): Promise<Picked> {
    if (!findDestination && isBpmnName(source.name)) return { bpmn: source }
    const reading = await readWorkflowFile(source)
    if (!reading.ok) return { fileName: source.name, causes: reading.faults.map(describeFault) }
    const destination = await (findDestination?.() ?? findWorkflow(reading.file.key))
    return { fileName: source.name, file: reading.file, destination, mayAdd: !findDestination }
  }

  function pick(): void {
    const accept = ['.json', 'application/json', ...(findDestination ? [] : BPMN_ENDINGS)].join()
    const input = Object.assign(document.createElement('input'), { type: 'file', accept })
    input.addEventListener('change', async () => {
      const source = input.files?.[0]
      if (source)
        setPicked(await read(source).catch(({ message }: Error) => ({ fileName: source.name, causes: [message] })))
    })
    input.click()
  }

  if (!picked) return { pick, dialog: null }
  if ('bpmn' in picked)
    return { pick, dialog: <BpmnDialog source={picked.bpmn} onPickAnother={pick} onClose={close} /> }
  if ('file' in picked) return { pick, dialog: <ImportDialog {...picked} onClose={close} /> }
  const footer = (
    <>
      <DialogClose>
        <Button>Cancel</Button>
      </DialogClose>
      <Button variant="primary" onClick={pick}>
        Choose another file
      </Button>
    </>
  )
  const dialog = (
    <Dialog
      open
      onOpenChange={close}
      title={`${picked.fileName} cannot be imported`}
      description="Nothing was changed."
      footer={footer}
    >
      <Callout tone="danger">
        <ul className="grid gap-1">
          {picked.causes.map((cause) => (
            <li key={cause}>{cause}</li>
          ))}
        </ul>
      </Callout>
    </Dialog>
  )
  return { pick, dialog }
}
